/** Saves what the server wrote as a file for a spreadsheet. */

import { t } from "../text/text.js";
import { actionButton } from "../ui/buttons.js";
import { saveFile } from "../ui/files.js";
import { icon } from "../ui/icons.js";

/**
 * @param {string} name of the file, without its ending
 * @param {() => string | Promise<string>} csv
 */
export function csvButton(name, csv) {
  const save = async () => saveFile(`holecard-${name}.csv`, await csv(), "text/csv");
  return actionButton(null, save, icon("download"), t("ledger.download"));
}
