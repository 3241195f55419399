/** One network may open only so many rooms and tournaments in an hour. */

import { Refused } from "../../core/requests.js";
import { t } from "../../text/text.js";
import { Mistake } from "../../ui/forms.js";

/**
 * For a `catch`: throws the error on, with the wait in its sentence where the server gave one.
 * @param {unknown} error
 * @returns {never}
 */
export function sayWhenToRetry(error) {
  const wait = error instanceof Refused && error.reason === "too_many_rooms" && error.retryAfter;
  if (!wait) throw error;
  const seconds = Math.ceil(wait / 1000);
  throw new Mistake(
    seconds < 120
      ? t("form.tooMany.seconds", { count: seconds })
      : t("form.tooMany.minutes", { minutes: Math.ceil(seconds / 60) }),
  );
}
