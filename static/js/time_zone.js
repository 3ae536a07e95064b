// A new league most likely bowls where its secretary is.
{
  const zones = document.querySelector("select[name=time_zone]");
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // A browser that hides where it is, or does not know, says UTC.
  if (here !== "UTC" && [...zones.options].some((option) => option.value === here)) zones.value = here;
}
