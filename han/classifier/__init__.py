"""Text -> Explanation: joins the tokenizer, the network and a checkpoint."""

from han.classifier.classifier import Classifier, load

__all__ = ["Classifier", "load"]
