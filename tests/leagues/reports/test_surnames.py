from leagues.reports.rules.surnames import by_surname


def test_names_sort_by_surname():
    names = [
        "!!",
        "Zoe Abbott",
        "Yan Álvarez (sub)",
        "Cher",
        "Bo Dean",
        "Ana de la Cruz",
        "García López, Eva",
        "Tam Le",
        "Junior Lopez",
        "Ed Łukasik",
        "Van Morrison",
        "Pat O’Neil",
        "Al Ortiz III",
        "Ortiz Jr., Bo",
        "Ray Ortiz, Jr.",
        "Sy Ortiz Senior",
        "Ann Senior",
        "Zed Smith",
        "Amy Smith-Jones",
        "Kim van der Berg",
        "Abe Young",
        "山田 花子",
        "李 一",
    ]
    assert sorted({*names}, key=by_surname) == names
