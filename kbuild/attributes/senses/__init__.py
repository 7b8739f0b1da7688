"""Which sense of a concept has which sense of an attribute: the mouth of a river has no lips.

``inventory`` lists the senses, ``clues`` gathers the evidence for each pair, and ``model`` weighs it.
"""
