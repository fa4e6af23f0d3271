"""A tiny transformer with random weights, saved as Hugging Face saves one."""

import torch

WORDS = "the soup was good bad not staff love ##ly ##s . ! ,"
WINDOW = 24  # tokens


def save_transformer(folder, kind="BertForSequenceClassification", **settings):
    import transformers

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS.split()]
    vocabulary = {word: at for at, word in enumerate(words)}
    transformers.BertTokenizer(vocab=vocabulary, model_max_length=WINDOW).save_pretrained(folder)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 2}
    config = transformers.BertConfig(
        vocab_size=len(words),
        num_attention_heads=2,
        max_position_embeddings=WINDOW,
        initializer_range=0.4,
        **sizes | {"id2label": {0: "NEGATIVE", 1: "POSITIVE"}} | settings,
    )
    with torch.random.fork_rng():
        torch.manual_seed(0)
        getattr(transformers, kind)(config).save_pretrained(folder)
    return folder
