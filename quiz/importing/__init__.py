"""From a file's records to a pack's draft: first a plan, which writes nothing, then the write.

`storing` reads the site, has `planning` make a plan, and writes it. Records without a card fill the free
ones, in `banks`. For one with a card, `named` finds its question, and `writing` joins the two: `incoming`
says by which rule. `motifs` is another import, of the cards' pictures.
"""
