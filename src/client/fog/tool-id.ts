export const FOG_TOOL = "fog";
