# Makes every bundled checkpoint, into DATA/made. docs/models.md explains the steps.
#
#     pip install -e '.[recipes]'
#     make -C DATA -f "$PWD/recipes/Makefile" PYTHON="$(which python)"
#
# DATA has a folder for each corpus, with train, valid and test.parquet.

PYTHON ?= python3
export PYTHONPATH := $(abspath $(dir $(lastword $(MAKEFILE_LIST)))..)
$(shell mkdir -p first made)

RUN := $(PYTHON) -m
train = $(RUN) han train $(1)/$(or $(2),train).parquet --valid $(1)/valid.parquet -o $@
FIRST := --word-hidden 64 --attention 64 --focus 0.05
SMALL := $(FIRST) --sentence-hidden 48 --min-count 3 --word2vec 8 --skip-gram --average 0.2
TUNED := --vectors made/minilm.txt --max-words 12000 --average 0.2 --focus 0.05 --seed 1
SMALL_TUNED := $(TUNED) --min-count 3 --epochs 2 --batch-size 192 --rate 0.003 --embedding-rate 0.8
define describe
$(RUN) recipes.cards $(basename $(@F)) $@
$(RUN) han evaluate $(1)/test.parquet -c $@ --explanations --record $(2)
endef
behaviours = $(RUN) benchmarks.behaviours $@ --data . --record

.DELETE_ON_ERROR:
all: $(patsubst %,made/%.safetensors,yelp yelp-early amazon imdb topics chinese clothing)

# What the models learn from, beside their corpora.

made/minilm.txt:
	$(RUN) recipes.vectors . $@
made/taught.parquet:
	$(RUN) recipes.teacher . $@
made/mix-imdb.parquet: MIX = --two-sided --reviews
made/mix-amazon.parquet: MIX = --reviews --seed 1
made/mix-yelp.parquet: MIX = --passes 2 --seed 2
made/mix-%.parquet: made/taught.parquet
	$(RUN) recipes.mix . $< $@ $(MIX)
yelp/first.parquet yelp/more.parquet yelp/rest.parquet &:
	$(RUN) recipes.yelp_parts yelp

# First, whole reviews alone.

first/yelp.safetensors: yelp/first.parquet
	$(call train,yelp,first) $(FIRST) --sentence-hidden 64 --epochs 3 --word2vec 1 --batch-size 256 \
		--rate 0.003 --embedding-rate 0.5 --weight-decay 0.02 --dropout 0.1 --word-dropout 0.03 \
		--average 0.05
first/amazon.safetensors:
	$(call train,amazon) $(SMALL) --vector-text imdb/train.parquet --epochs 7 --batch-size 96 \
		--embedding-rate 0.8 --weight-decay 0.02 --adversarial 0.7
first/imdb.safetensors:
	$(call train,imdb) $(SMALL) --vector-text amazon/train.parquet --epochs 5 --batch-size 64 \
		--embedding-rate 0.6 --weight-decay 0.05 --dropout 0.35 --word-dropout 0.2 --adversarial 1.4

# Then reviews and short texts together.

made/amazon.safetensors: first/amazon.safetensors made/mix-amazon.parquet made/minilm.txt
	$(call train,amazon) --from $< --mix made/mix-amazon.parquet $(SMALL_TUNED) \
		--weight-decay 0.02 --word-dropout 0.12 --adversarial 0.8
	$(call describe,amazon,--human yelp/human_attention.parquet)
	$(behaviours)
made/imdb.safetensors: first/imdb.safetensors made/mix-imdb.parquet made/minilm.txt
	$(call train,imdb) --from $< --mix made/mix-imdb.parquet $(SMALL_TUNED) \
		--weight-decay 0.05 --word-dropout 0.2 --adversarial 1.4
	$(call describe,imdb,--sample 300 --human yelp/human_attention.parquet)
	$(behaviours)
made/yelp.safetensors: first/yelp.safetensors made/mix-yelp.parquet made/minilm.txt yelp/more.parquet
	$(call train,yelp,more) --from $< --mix made/mix-yelp.parquet $(TUNED) --min-count 5 \
		--epochs 1 --batch-size 384 --rate 0.002 --embedding-rate 0.6 --weight-decay 0.02 \
		--dropout 0.15 --word-dropout 0.06
	$(call describe,yelp,--human yelp/human_attention.parquet)
	$(behaviours)

# The others take one step.

made/yelp-early.safetensors: yelp/rest.parquet
	$(call train,yelp,rest) $(FIRST) --sentence-hidden 64 \
		--epochs 1 --stop-after 10000 --max-words 8000 --word2vec 1 --batch-size 64 --rate 0.003 \
		--dropout 0.1 --word-dropout 0.03
	$(call describe,yelp,--sample 300 --human yelp/human_attention.parquet)
made/topics.safetensors: made/minilm.txt
	$(call train,topics) --vectors $< --min-count 1 --max-words 42000 --epochs 6 \
		--embedding-rate 0.2 --dropout 0.4 --word-dropout 0.15 --average 0.2
	$(call describe,topics,--sample 300)
made/chinese.safetensors:
	$(call train,chinese) --epochs 5 --word-hidden 80 --sentence-hidden 32 --attention 64 \
		--word2vec 5 --skip-gram --batch-size 128 --rate 0.004 --weight-decay 0.02 --dropout 0.25 \
		--word-dropout 0.05 --average 0.2 --adversarial 0.7 --focus 0.02
	$(call describe,chinese,--sample 300)
# checkpoints/learning has the snapshots at 0, at each doubling up to 16,383 reviews, and at the end.
made/clothing.safetensors:
	$(call train,clothing) --text-column text --label-column label --snapshots --epochs 3 \
		--embedding 48 --word-hidden 24 --sentence-hidden 24 --attention 32 --max-words 3500 \
		--batch-size 64 --rate 0.004 --word2vec 4 --focus 0.05
	$(RUN) recipes.cards clothing made/clothing*.safetensors
