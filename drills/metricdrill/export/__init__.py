"""The bank as files for other systems. Each format's module has one `write`, which gives bytes.

choosing  which questions a format gets
content   what every format says of a question, as HTML
ranges    which typed numbers are right, and which are known mistakes
moodle, gift, qti, anki, html   the formats
html_data, lookup  every verdict that the html page can give, and the numbers that get each
html_text, page/   what the html page shows, and its style and script
"""
