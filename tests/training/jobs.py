from dataclasses import replace

TINY_OPTIONS = {"epochs": 4, "embedding": 8, "word_hidden": 4, "sentence_hidden": 3, "attention": 5}


def changed(job, **options):
    return replace(job, options=job.options | options)
