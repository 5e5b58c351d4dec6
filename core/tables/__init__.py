"""From a file's bytes to a table with typed columns. This is the one folder of `core` that needs pandas.

`read` tells the format. Text (`text`) and workbooks (`workbook`) become a grid of cells, in which `layout` finds the
header and `rows` the observations. Other formats carry their own names. In every format, `columns` then reads each
column in all the ways that are possible, and `conventions` chooses among them.
"""
