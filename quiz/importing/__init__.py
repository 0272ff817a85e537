"""From a file’s records to a pack’s draft: first a plan, which writes nothing, then the write.

`storing` reads the site, has `planning` make a plan, and writes it. Questions without a card go through
`banks`. Those with one go through `named`, which finds their question in the `past`, and writes it with
`texts` and `pictures`.
"""
