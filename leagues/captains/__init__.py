"""A team's link: handing in totals, and confirming or disputing them."""
