import pytest


@pytest.fixture(scope="session")
def teacher(tmp_path_factory):
    """A tiny encoder with random weights."""
    transformers = pytest.importorskip("transformers")
    folder = tmp_path_factory.mktemp("teacher")
    words = "[PAD] [UNK] [CLS] [SEP] [MASK] the took off early and land ##ed . jet plane glider"
    words += " rocket drone"
    vocabulary = {word: number for number, word in enumerate(words.split())}
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(folder)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    config = transformers.BertConfig(vocab_size=len(vocabulary), num_hidden_layers=1, **sizes)
    transformers.BertModel(config).save_pretrained(folder)
    return folder
