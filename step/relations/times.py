"""A time's value against the time of writing, as the released relation features read it."""

import datetime
import re


def against(value: str | None, date: str | None) -> str:
    """Whether a TIMEX3 value lies BEFORE, AFTER or around (OVERLAP) a date; empty if unknown."""
    references = {"PAST_REF": "BEFORE", "PRESENT_REF": "OVERLAP", "FUTURE_REF": "AFTER"}
    if not value or value in references:
        return references.get(value or "", "")
    known = re.match(r"\d{3,4}(-(W\d\d|Q\d|\d\d(-\d\d)?))?", value)
    if not known or not date:
        return ""
    try:
        day = datetime.date.fromisoformat(date[:10])
    except ValueError:
        return ""
    same_form = {"W": day.strftime("%G-W%V"), "Q": f"{day.year}-Q{(day.month + 2) // 3}"}
    now = same_form.get(known[0][5:6], day.isoformat()[: len(known[0])])
    return "OVERLAP" if known[0] == now else "BEFORE" if known[0] < now else "AFTER"
