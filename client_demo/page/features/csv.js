/** Saves what the server wrote as a file for a spreadsheet. */

import { t } from "../text/text.js";
import { actionButton } from "../ui/buttons.js";
import { el } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * @param {string} name of the file, without its ending
 * @param {() => string | Promise<string>} csv
 */
export function csvButton(name, csv) {
  const save = async () => {
    const file = new Blob([await csv()], { type: "text/csv" });
    const href = URL.createObjectURL(file);
    el("a", { href, download: `holecard-${name}.csv` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return actionButton(null, save, icon("download"), t("ledger.download"));
}
