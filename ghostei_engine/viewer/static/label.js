// One key for each answer. A key that is held down must not answer for the episodes that follow.
document.addEventListener("keydown", (event) => {
  if (event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
  [...document.querySelectorAll("button[data-key]")].find((button) => button.dataset.key === event.key)?.click();
});
