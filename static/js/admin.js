// Select2 names its box after the current choice alone. Name it after the field's label too.
django.jQuery(() => {
  for (const select of document.querySelectorAll("select.admin-autocomplete")) {
    const name = select.labels[0].textContent;
    const box = select.nextElementSibling.querySelector("[role=combobox]");
    box.removeAttribute("aria-labelledby");
    for (const part of [box, box.querySelector("[role=textbox]")]) part.setAttribute("aria-label", name);
    django.jQuery(select).on("select2:open", () => {
      document.querySelector(".select2-results__options").setAttribute("aria-label", name);
      const search = document.querySelector(".select2-search__field");
      search.setAttribute("aria-label", `Search: ${name}`);
      search.focus();
    });
  }
});
