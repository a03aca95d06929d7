"""Tagged PDF (PDF/UA-1), on reportlab.

A part is first laid out into pages of marks, beside a tree of tags that is built in reading
order. Painting then joins the two through marked-content ids. So reading order never depends on
where things land, and a part that several files share is laid out once.
"""
