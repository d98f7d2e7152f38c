"""What loading each model has in common."""

import torch


def best_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def precision_on(device: torch.device) -> torch.dtype:
    """Half precision halves the memory on a GPU, but is slow on most processors."""
    return torch.float32 if device.type == "cpu" else torch.float16
