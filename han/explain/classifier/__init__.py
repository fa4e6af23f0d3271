"""Text -> Explanation: joins the tokenizer, the network and a checkpoint."""

from han.explain.classifier.classifier import Classifier
from han.explain.classifier.loading import load

__all__ = ["Classifier", "load"]
