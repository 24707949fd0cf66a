// Runs before the app, in syntax that older browsers read. Without the root element, the app doesn't start.
(() => {
  const styles = window.CSS && CSS.supports("selector(:has(a))") && CSS.supports("color: color-mix(in srgb, red, red)");
  if (styles && Array.prototype.toSorted && window.OffscreenCanvas) return;
  const notice = document.createElement("p");
  notice.setAttribute("role", "alert");
  notice.style.cssText = "margin: 20vh auto; max-width: 26em; padding: 1em; font: 1.1em/1.5 sans-serif";
  notice.textContent =
    "This browser is too old for Sightline. Update it, or open this link in Chrome or Edge 111, " +
    "Firefox 121, Safari 16.4 (iOS 16.4), or anything newer.";
  document.body.replaceChild(notice, document.getElementById("root"));
})();
