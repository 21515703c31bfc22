"""`salience`, the default method. docs/salience.md describes it, and it reads in this order:

features      What is known of each sentence, from its `wording`, `overlap` and `layout`.
model         A reader, `small` or `careful`, judges whether it is a point, is noise or leans.
selection     MMR takes the `units` that are worth showing.
presentation  They become a summary, with their code, lists and tables.
"""
