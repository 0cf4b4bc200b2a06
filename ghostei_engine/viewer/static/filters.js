// Apply a filter as soon as it is chosen, and keep empty ones out of the URL.

const form = document.querySelector("form.filters");

form.addEventListener("change", (event) => {
  if (event.target.matches("select")) form.requestSubmit();
});

form.addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of [...formData]) if (!value) formData.delete(name);
});

// After Back, a browser puts back what was last chosen, which is not what this list was filtered by.
addEventListener("pageshow", () => setTimeout(() => form.reset()));
