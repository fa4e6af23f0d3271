"""Text -> Explanation: joins the tokenizer, the network and a checkpoint."""

from han.classifier.classifier import Classifier
from han.classifier.loading import load

__all__ = ["Classifier", "load"]
