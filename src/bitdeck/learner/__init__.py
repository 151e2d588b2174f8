"""The one record of a person's work, its reader, and the counting of a try."""
