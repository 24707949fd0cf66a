export const BACKDROP = "#14161b";
