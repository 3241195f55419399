/** Tells a browser that is too old so. A plain script in old syntax, which any of them can run. */

{
  // Chrome and Safari got color-mix() last of all that the page uses, and Firefox got :has() last.
  const isNewEnough =
    "CSS" in window &&
    CSS.supports("color", "color-mix(in srgb, red, blue)") &&
    CSS.supports("selector(:has(a))");
  const loading = document.getElementById("loading");
  const tooOld = document.getElementById("too-old");
  if (!isNewEnough && loading && tooOld) {
    loading.remove();
    tooOld.hidden = false;
  }
}
