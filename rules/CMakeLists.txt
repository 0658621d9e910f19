lanefold_add_combiner(Lanefold PLUGIN NAME lanefold RULES all.rules)
