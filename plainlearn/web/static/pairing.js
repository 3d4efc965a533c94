// Once a code is used or too old, the list takes its place.
const body = new URLSearchParams({ code: document.querySelector("[data-code]").dataset.code });
setInterval(async () => {
  const response = await fetch("/devices/waiting", { method: "POST", body }).catch(() => null);
  if (response?.status === 205) location.replace("/devices");
}, 1500);
