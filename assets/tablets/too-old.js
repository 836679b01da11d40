// In the oldest JavaScript, so that any browser can say that it could not run the rest.
window.onload = function () {
  var notice = document.getElementById("notice");
  if (notice && !document.body.getAttribute("data-state")) notice.removeAttribute("hidden");
};
