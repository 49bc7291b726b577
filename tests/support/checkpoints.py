"""Tiny random checkpoints of the SmolVLM family, saved by Transformers itself."""

from tokenizers import Tokenizer, decoders, models, pre_tokenizers

CONTROL_TOKENS = ["<|im_start|>", "<fake_token_around_image>", "<global-img>", "<image>", "<end_of_utterance>"]
IMAGE_TOKEN = 256 + CONTROL_TOKENS.index("<image>")

SHAPES = {
    "like-500M": {"family": "SmolVLM", "patch": 16, "scale": 4, "image": 128, "kv_heads": 2},
    "like-256M": {"family": "Idefics3", "patch": 16, "scale": 4, "image": 128, "kv_heads": 1, "dtype": "bfloat16"},
    # Its 384 pixels are no whole number of 14-pixel patches, and its weights come in several files.
    "like-2.2B": {"family": "SmolVLM", "patch": 14, "scale": 3, "image": 132, "kv_heads": 4, "shard": "300KB"},
}


def byte_tokenizer():
    alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
    tokenizer = Tokenizer(models.BPE({letter: n for n, letter in enumerate(alphabet)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.add_special_tokens(CONTROL_TOKENS)
    return tokenizer


def save_checkpoint(folder, shape):
    """Return the model, with exactly the weights that were saved."""
    import torch
    import transformers

    torch.manual_seed(0)
    config = getattr(transformers, f"{shape['family']}Config")(
        vision_config={
            "hidden_size": 48,
            "intermediate_size": 88,
            "num_hidden_layers": 2,
            "num_attention_heads": 2,
            "image_size": shape["image"],
            "patch_size": shape["patch"],
        },
        text_config={
            "model_type": "llama",
            "vocab_size": 256 + len(CONTROL_TOKENS),
            "hidden_size": 64,
            "intermediate_size": 96,
            "num_hidden_layers": 2,
            "num_attention_heads": 4,
            "num_key_value_heads": shape["kv_heads"],
            "rope_theta": 273768,
            "rms_norm_eps": 1e-5,
        },
        scale_factor=shape["scale"],
        image_token_id=IMAGE_TOKEN,
        pad_token_id=0,
    )
    model = getattr(transformers, f"{shape['family']}ForConditionalGeneration")(config).eval()
    with torch.no_grad():
        for weight in model.parameters():  # Fresh biases are 0 and gains 1, which would hide a mix-up.
            weight += torch.randn_like(weight) * 0.1
    model.to(getattr(torch, shape.get("dtype", "float32")))
    model.save_pretrained(folder, max_shard_size=shape.get("shard", "1GB"))
    byte_tokenizer().save(str(folder / "tokenizer.json"))
    return type(model).from_pretrained(folder, dtype=torch.float32).eval()
