export const SHOW_PICTURE_DIALOG = "show-picture";
