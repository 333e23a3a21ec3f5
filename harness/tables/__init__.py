"""Reading tables as people save them. What is ambiguous is refused, with the row and the column."""
