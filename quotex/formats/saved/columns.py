"""The columns of the sheet of quotations. The user's own stand between `COLUMNS` and `ADDED`."""

COLUMNS = ("document", "kind", "text", "speaker", "speaker_name", "cue", "sentence", "start", "end", "confidence")
WRONG = "wrong"  # empty, for a user to mark
RECORD = "quotex"  # the row as it was written, in JSON; it is for quotex alone, and must stay
LANG = "lang"  # only where the language was chosen for each article
ARTICLE_TEXT = "article_text"
_ABOUT_SPEAKER = ("speaker_type", "speaker_role", "speaker_affiliation", "speaker_gender", "speaker_group")
ADDED = ("speaker_name_confidence", *_ABOUT_SPEAKER, WRONG, RECORD)
EDITABLE = ("speaker_name", *_ABOUT_SPEAKER, WRONG)
PASSED = "input_"  # before the name of a user's column that is also one of ours
