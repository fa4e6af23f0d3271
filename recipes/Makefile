# Makes every bundled checkpoint, into DATA/made. docs/models.md explains the steps.
#
#     pip install -e '.[recipes]'
#     make -C DATA -f "$PWD/recipes/Makefile" PYTHON="$(which python)"
#
# DATA has a folder for each corpus, with train, valid and test.parquet. The review models need g++
# and a processor with AVX2.

PYTHON ?= python3
ROOT := $(abspath $(dir $(lastword $(MAKEFILE_LIST)))..)
export PYTHONPATH := $(ROOT)
export OMP_WAIT_POLICY := passive
$(shell mkdir -p first second third made/yelp)

RUN := $(PYTHON) -m
train = $(RUN) han train $(1)/$(or $(2),train).parquet --valid $(1)/valid.parquet -o $@
FIRST := --word-hidden 64 --attention 64 --focus 0.05
SMALL := $(FIRST) --sentence-hidden 48 --min-count 3 --word2vec 8 --skip-gram --average 0.2
MIXED = --from $< --mix $(word 2,$^) --vectors made/minilm.txt --focus 0.05
SECOND = $(MIXED) --max-words 12000 --seed 1
SMALL_SECOND = $(SECOND) --min-count 3 --epochs 2 --batch-size 192 --rate 0.003 --embedding-rate 0.8 \
	--average 0.2
THIRD = $(MIXED) --max-words 500 --min-count 4 --average 0.3 --seed 2
CHINESE := --rate 0.004 --weight-decay 0.02 --focus 0.02
define describe
$(RUN) recipes.cards $(basename $(@F)) $@
$(RUN) han evaluate $(1)/test.parquet -c $@ --explanations --sample 100 --record $(2)
endef
HUMAN := --human yelp/human_attention.parquet --human-sample 100

.DELETE_ON_ERROR:
all: $(patsubst %,made/%.safetensors,yelp yelp-early amazon imdb topics chinese clothing)

# The review models end by learning what short texts mean. The teacher may be stopped at any time,
# since the sentences that need it most come first; it gets TAUGHT of them, and its assistant ASSISTED.

TAUGHT := 54000
ASSISTED := 510000
made/sentences.parquet: $(patsubst %,third/%.safetensors,yelp amazon imdb)
	$(RUN) recipes.sentences . $@ $^
made/flan.jsonl: made/sentences.parquet
	$(RUN) recipes.flan made/flan $< $@ $(TAUGHT)
.PRECIOUS: made/flan.jsonl
made/assistant.parquet: made/flan.jsonl
	$(RUN) recipes.assistant . $@ $(ASSISTED)
$(patsubst %,made/%.safetensors,yelp amazon imdb): made/%.safetensors: third/%.safetensors made/assistant.parquet
	$(RUN) recipes.meaning . $* $< $@
	$(call describe,$*,$(HUMAN))
	$(RUN) benchmarks.behaviours $@ --data . --record

# Before that, yelp learns from a small network and a large one.

EARLIER := second/yelp.safetensors
first/yelp.safetensors:
	$(call train,yelp) $(FIRST) --sentence-hidden 64 --epochs 2 --word2vec 1 --batch-size 256 \
		--embedding-rate 0.5 --weight-decay 0.02 --dropout 0.1 --word-dropout 0.03 --average 0.05
$(EARLIER): first/yelp.safetensors made/yelp/mix.parquet made/minilm.txt
	$(call train,yelp) $(SECOND) --min-count 5 --epochs 1 --batch-size 320 --rate 0.002 \
		--embedding-rate 0.15 --weight-decay 0.03 --dropout 0.15 --word-dropout 0.06 --average 0.1
made/yelp/taught.parquet: third/amazon.safetensors third/imdb.safetensors
	$(RUN) recipes.teacher . $@ $^
made/yelp/mix.parquet: made/yelp/taught.parquet
	$(RUN) recipes.mix . $< $@ --reviews --gadgets --seed 2
made/yelp/dishes.parquet: yelp/train.parquet
	$(RUN) recipes.yelp.dishes $< $@
made/yelp/mix.npz made/yelp/dishes.npz: %.npz: $(EARLIER) %.parquet
	$(RUN) recipes.quick.data $^ $@
made/yelp/train.npz made/yelp/valid.npz: made/%.npz: $(EARLIER) %.parquet
	$(RUN) recipes.quick.data $^ $@
first/yelp-large.safetensors: $(EARLIER) made/yelp/train.npz made/yelp/valid.npz
	$(RUN) recipes.yelp.first $< made/yelp $@
made/yelp/earlier.npy: $(EARLIER) made/yelp/train.npz
	$(RUN) recipes.quick.teach $^ $@
made/yelp/large.npy: first/yelp-large.safetensors made/yelp/train.npz
	$(RUN) recipes.quick.teach $^ $@
third/yelp.safetensors: $(addprefix made/yelp/,earlier.npy large.npy mix.npz dishes.npz)
	$(RUN) recipes.yelp.second $(EARLIER) made/yelp $@

# What the other models learn from, beside their corpora.

made/minilm.txt:
	$(RUN) recipes.vectors . $@
made/taught.parquet:
	$(RUN) recipes.teacher . $@
made/mix-imdb-2.parquet: MIX = --two-sided --reviews
made/mix-imdb.parquet: MIX = --two-sided --reviews --seed 3
made/mix-amazon-2.parquet: MIX = --reviews --seed 1
made/mix-amazon.parquet: MIX = --reviews --seed 4
made/mix-%.parquet: made/taught.parquet
	$(RUN) recipes.mix . $< $@ $(MIX)
made/mix-topics.parquet made/mix-topics-alone.parquet &: made/minilm.txt
	$(RUN) recipes.topics . $< made/mix-topics.parquet made/mix-topics-alone.parquet
made/mix-chinese.parquet: second/chinese.safetensors
	$(RUN) recipes.chinese . $< $@
yelp/rest.parquet:
	$(RUN) recipes.yelp_parts yelp

# First, whole reviews alone.

first/amazon.safetensors:
	$(call train,amazon) $(SMALL) --vector-text imdb/train.parquet --epochs 7 --batch-size 96 \
		--embedding-rate 0.8 --weight-decay 0.02 --adversarial 0.7
first/imdb.safetensors:
	$(call train,imdb) $(SMALL) --vector-text amazon/train.parquet --epochs 5 --batch-size 64 \
		--embedding-rate 0.6 --weight-decay 0.05 --dropout 0.35 --word-dropout 0.2 --adversarial 1.4
first/chinese.safetensors:
	$(call train,chinese) $(CHINESE) --epochs 5 --word-hidden 80 --sentence-hidden 32 --attention 64 \
		--word2vec 5 --skip-gram --batch-size 128 --dropout 0.25 --word-dropout 0.05 --average 0.2 \
		--adversarial 0.7

# Second, more passes; in English, with short texts among the reviews.

second/amazon.safetensors: first/amazon.safetensors made/mix-amazon-2.parquet made/minilm.txt
	$(call train,amazon) $(SMALL_SECOND) --weight-decay 0.02 --word-dropout 0.12 --adversarial 0.8
second/imdb.safetensors: first/imdb.safetensors made/mix-imdb-2.parquet made/minilm.txt
	$(call train,imdb) $(SMALL_SECOND) --weight-decay 0.05 --word-dropout 0.2 --adversarial 1.4
second/chinese.safetensors: first/chinese.safetensors
	$(call train,chinese) --from $< $(CHINESE) --epochs 6 --batch-size 128 --dropout 0.25 \
		--word-dropout 0.05 --average 0.3 --adversarial 1.0 --seed 1

# Third, a fresh mix.

third/amazon.safetensors: second/amazon.safetensors made/mix-amazon.parquet
	$(call train,amazon) $(THIRD) --epochs 2 --batch-size 256 --rate 0.002 --embedding-rate 0.7 \
		--weight-decay 0.03 --word-dropout 0.12 --adversarial 1.0
third/imdb.safetensors: second/imdb.safetensors made/mix-imdb.parquet
	$(call train,imdb) $(THIRD) --epochs 2 --batch-size 192 --rate 0.002 --embedding-rate 0.8 \
		--weight-decay 0.05 --word-dropout 0.2 --adversarial 1.7
made/chinese.safetensors: second/chinese.safetensors made/mix-chinese.parquet
	$(call train,chinese) --from $< --mix $(word 2,$^) $(CHINESE) --epochs 3 --batch-size 256 \
		--dropout 0.1 --word-dropout 0.04 --average 0.3 --adversarial 0.7 --seed 2
	$(call describe,chinese)

# The others.

made/yelp-early.safetensors: yelp/rest.parquet
	$(call train,yelp,rest) $(FIRST) --sentence-hidden 64 \
		--epochs 1 --stop-after 10000 --max-words 8000 --word2vec 1 --batch-size 64 --rate 0.003 \
		--dropout 0.1 --word-dropout 0.03
	$(call describe,yelp,$(HUMAN))
first/topics.safetensors: RUN_OF = --epochs 6 --average 0.3
first/topics-alone.safetensors: RUN_OF = --epochs 4 --average 0.2
first/topics.safetensors first/topics-alone.safetensors: first/%.safetensors: made/mix-%.parquet
	$(call train,topics) --vectors made/minilm.txt --mix $< $(RUN_OF) --min-count 1 --max-words 42000 \
		--batch-size 192 --rate 0.004 --embedding-rate 0.3 --dropout 0.3 --word-dropout 0.15
made/topics.safetensors: first/topics.safetensors first/topics-alone.safetensors
	$(RUN) recipes.average topics/valid.parquet $@ $^
	$(call describe,topics)
# checkpoints/learning has the snapshots at 0, at each doubling up to 16,383 reviews, and at the end.
made/clothing.safetensors:
	$(call train,clothing) --text-column text --label-column label --snapshots --epochs 3 \
		--embedding 48 --word-hidden 24 --sentence-hidden 24 --attention 32 --max-words 3500 \
		--batch-size 64 --rate 0.004 --word2vec 4 --focus 0.05
	$(RUN) recipes.cards clothing made/clothing*.safetensors
