/** Text that a spreadsheet would run as a formula, in full-width signs too. */
export const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r])/;
