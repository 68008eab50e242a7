"""A small tokenizer with a chat template that has a thinking switch."""

import json

from tokenizers import Tokenizer, models, pre_tokenizers, processors, trainers

TEMPLATE = """{{ bos_token }}
{% for message in messages %}
<|start|>{{ message.role }}
{{ message.content }}{{ message.tool_calls | tojson if message.tool_calls }}<|end|>
{% endfor %}
{% if add_generation_prompt %}
<|start|>assistant{{ "<think></think>" if enable_thinking is false else "<think>" }}
{% endif %}"""


def write_tokenizer(folder):
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    trainer = trainers.BpeTrainer(
        special_tokens=["<s>", "<|start|>", "<|end|>"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator(["Which response is the better answer to the user"] * 3, trainer)
    # Both are traps: one would count the first token twice, and the other would cap every count.
    tokenizer.post_processor = processors.TemplateProcessing("<s> $A", special_tokens=[("<s>", 0)])
    tokenizer.enable_truncation(16)
    folder.mkdir()
    tokenizer.save(str(folder / "tokenizer.json"))
    config = {"tokenizer_class": "PreTrainedTokenizerFast", "bos_token": "<s>"}
    (folder / "tokenizer_config.json").write_text(json.dumps(config))
    (folder / "chat_template.jinja").write_text(TEMPLATE)
    return folder
