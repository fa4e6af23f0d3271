// One level of the network (GRU, attention, pooling) and its gradients, for training on a CPU.
//
// It takes eight sequences of like length at a time, so that all its work stays in the cache, and
// multiplies in bfloat16. It needs AVX-512 with BF16. H and A, multiples of 16, are set by -D.
// han/model/network.py has the same equations in a form meant for reading.

#include <immintrin.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <vector>

typedef float Floats __attribute__((vector_size(64), aligned(4), may_alias));
typedef uint32_t Pairs __attribute__((vector_size(64), aligned(4), may_alias));
using Pair = uint32_t;  // two bfloat16 values that are neighbours in a product's inner dimension
constexpr int ROWS = 8, G = 3 * H;

static inline Floats &at(const float *p) { return *(Floats *)p; }
static inline float sum(Floats x) { return _mm512_reduce_add_ps(x); }

static inline Floats sigmoid(Floats x) {
  Floats power = _mm512_min_ps(x * -1.44269504f, Floats{} + 100);
  Floats whole = _mm512_roundscale_ps(power, 0), f = power - whole;
  Floats two_to_f = 0.99992807f + f * (0.69326099f + f * (0.24261112f + f * 0.05517167f));
  return _mm512_rcp14_ps(1 + _mm512_scalef_ps(two_to_f, whole));
}
static inline Floats tanh(Floats x) { return 2 * sigmoid(2 * x) - 1; }

// Pairs of neighbouring columns: 16 values -> 8 pairs.
static inline void pair_columns(Floats x, Pair *out) {
  _mm256_storeu_si256((__m256i *)out, (__m256i)_mm512_cvtneps_pbh(x));
}

// Pairs of neighbouring rows: (rows, width) -> (rows / 2, width).
static void pair_rows(const float *x, int stride, int rows, int width, Pair *out) {
  for (int i = 0; i < rows; i += 2, x += 2 * stride)
    for (int j = 0; j < width; j += 16, out += 16) {
      Pairs low = (Pairs)at(x + j) + 0x8000, high = (Pairs)at(x + stride + j) + 0x8000;
      *(Pairs *)out = low >> 16 | (high & 0xffff0000);
    }
}

// c (8, N) = start + a (8, K) b (K, N), from column j. a[i][k] is a[i * ROW + k * STEP].
template <int N, int ROW, int STEP, int WIDE>
static inline void tile(const Pair *a, const Pair *b, int K, const float *start, int stride,
                        float *c, int j) {
  __m512 total[ROWS][WIDE];
#pragma GCC unroll 24
  for (int n = 0; n < ROWS * WIDE; n++)
    total[n / WIDE][n % WIDE] = at(start + n / WIDE * stride + j + n % WIDE * 16);
  for (int k = 0; k < K; k++)
#pragma GCC unroll 24
    for (int n = 0; n < ROWS * WIDE; n++)
      total[n / WIDE][n % WIDE] = _mm512_dpbf16_ps(
          total[n / WIDE][n % WIDE], (__m512bh)_mm512_set1_epi32(a[n / WIDE * ROW + k * STEP]),
          (__m512bh)_mm512_loadu_si512(b + k * N + j + n % WIDE * 16));
#pragma GCC unroll 24
  for (int n = 0; n < ROWS * WIDE; n++)
    at(c + n / WIDE * N + j + n % WIDE * 16) = total[n / WIDE][n % WIDE];
}

template <int N, int ROW, int STEP>
static void product(const Pair *a, const Pair *b, int K, const float *start, int stride, float *c) {
  for (int j = 0; j + 32 <= N; j += 32) tile<N, ROW, STEP, 2>(a, b, K, start, stride, c, j);
  if (N % 32) tile<N, ROW, STEP, 1>(a, b, K, start, stride, c, N - 16);
}

// A weight's gradient: d (M, N) += x' y, where x and y have K pairs of rows.
template <int M, int N>
static void add_outer(const Pair *x, const Pair *y, int K, float *d) {
  for (int i = 0; i < M; i += ROWS) product<N, 1, M>(x + i, y, K, d + i * N, N, d + i * N);
}

struct Parameters {  // or their gradients
  float *terms;      // (inputs, 2, 3H)   W_i x + b_i
  float *w_h, *b_h;  // (2, H, 3H), (2, 3H)
  float *w, *b;      // (2H, A), (A)
  float *context;    // (A)
};

struct Batch {
  int64_t count, *order, *edges, *rows;  // sequences, the longest first; item t is terms[rows[t]]
  float *vectors, *weights;              // the results; or the gradients of vectors and scores
};

struct alignas(64) Place {  // eight items, one from each sequence, at the same place in it
  float gates[2][ROWS][G];  // r, z and W_hc h + b_hc
  float c[2][ROWS][H], h[ROWS][2 * H], d_h[ROWS][2 * H], u[ROWS][A], a[ROWS];
};

// Not inside a function, where libraries built for different sizes would share it.
static std::vector<Place> memory;

struct alignas(64) Level {
  Pair w_h[2][H / 2 * G], w_h_back[2][G / 2 * H], w[H * A], w_back[A * H];
  Pair left[32 * 2 * H], right[32 * std::max(G, A)];  // rows that wait for add_outer
  Pair row[ROWS][std::max(G, A) / 2];
  Parameters p;
  Batch batch;
  int64_t sequence[ROWS], first[ROWS], length[ROWS], steps;
  Place *places;  // with zero states at -1 and at `steps`

  template <int M, int N>
  static void arrange(const float *x, Pair *forward, Pair *back) {
    std::vector<float> transposed(M * N);
    for (int i = 0; i < M * N; i++) transposed[i % N * M + i / N] = x[i];
    pair_rows(x, N, M, N, forward);
    pair_rows(transposed.data(), M, N, M, back);
  }

  Level(Parameters p, Batch batch) : p(p), batch(batch) {
    for (int d = 0; d < 2; d++) arrange<H, G>(p.w_h + d * H * G, w_h[d], w_h_back[d]);
    arrange<2 * H, A>(p.w, w, w_back);
  }

  void take(int64_t from) {
    for (int i = 0; i < ROWS; i++) {
      bool real = from + i < batch.count;
      sequence[i] = real ? batch.order[from + i] : 0;
      first[i] = batch.edges[sequence[i]];
      length[i] = real ? batch.edges[sequence[i] + 1] - first[i] : 0;
    }
    steps = length[0];
    if ((int64_t)memory.size() < steps + 2) memory.resize(steps + 2);
    places = memory.data() + 1;
    for (Place *end : {places - 1, places + steps}) memset(end->h, 0, sizeof end->h);
  }

  float *terms(float *table, int i, int t, int d) {
    return table + (2 * batch.rows[first[i] + t] + d) * G;
  }

  void fetch(float *table, int t, int d) {
    for (int i = 0; i < ROWS; i++)
      if (0 <= t && t < length[i])
        for (int j = 0; j < G; j += 16) __builtin_prefetch(terms(table, i, t, d) + j, 0, 2);
  }

  void scan(int d) {
    memset(row, 0, sizeof row);
    for (int next = d ? -1 : 1, t = d ? steps - 1 : 0; 0 <= t && t < steps; t += next) {
      Place &now = places[t];
      fetch(p.terms, t + next, d);
      product<G, sizeof *row / 4, 1>(*row, w_h[d], H / 2, p.b_h + d * G, 0, *now.gates[d]);
      for (int i = 0; i < ROWS; i++) {
        float *g = now.gates[d][i], *h = now.h[i] + d * H, *before = places[t - next].h[i] + d * H;
        if (t >= length[i]) {
          memset(h, 0, H * sizeof *h);
          continue;
        }
        float *x = terms(p.terms, i, t, d);
        for (int j = 0; j < 2 * H; j += 16) at(g + j) = sigmoid(at(g + j) + at(x + j));
        for (int j = 0; j < H; j += 16) {
          Floats c = tanh(at(x + 2 * H + j) + at(g + j) * at(g + 2 * H + j));
          at(now.c[d][i] + j) = c;
          pair_columns(at(h + j) = c + at(g + H + j) * (at(before + j) - c), row[i] + j / 2);
        }
      }
    }
  }

  void attend() {
    for (Place *now = places; now < places + steps; now++) {
      for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < 2 * H; j += 16) pair_columns(at(now->h[i] + j), row[i] + j / 2);
      product<A, sizeof *row / 4, 1>(*row, w, H, p.b, 0, *now->u);
      for (int i = 0; i < ROWS; i++) {
        Floats score{};
        for (int j = 0; j < A; j += 16)
          score += (at(now->u[i] + j) = tanh(at(now->u[i] + j))) * at(p.context + j);
        now->a[i] = sum(score);
      }
    }
    for (int i = 0; i < ROWS; i++) {
      float top = -1e30, total = 0;
      for (int t = 0; t < length[i]; t++) top = std::max(top, places[t].a[i]);
      for (int t = 0; t < length[i]; t++) total += places[t].a[i] = expf(places[t].a[i] - top);
      for (int t = 0; t < length[i]; t++) places[t].a[i] /= total;
    }
  }

  void pool() {
    for (int i = 0; i < ROWS && length[i]; i++) {
      Floats vector[H / 8]{};
      for (int t = 0; t < length[i]; t++) {
        float a = batch.weights[first[i] + t] = places[t].a[i];
        for (int j = 0; j < H / 8; j++) vector[j] += a * at(places[t].h[i] + 16 * j);
      }
      memcpy(batch.vectors + sequence[i] * 2 * H, vector, sizeof vector);
    }
  }

  // Adds x' y to d, eight places at a time.
  template <int M, int N>
  void gather(const float *x, const float *y, int done, float *d) {
    pair_rows(x, 2 * H, ROWS, M, left + done % 8 * 4 * M);
    pair_rows(y, N, ROWS, N, right + done % 8 * 4 * N);
    if (done % 8 == 7 || done == steps - 1) add_outer<M, N>(left, right, done % 8 * 4 + 4, d);
  }

  void attend_back(Parameters &d) {
    for (int i = 0; i < ROWS; i++) {
      float *d_vector = batch.vectors + sequence[i] * 2 * H, mean = 0;
      for (int t = 0; t < length[i]; t++) {
        Floats d_a{};
        for (int j = 0; j < 2 * H; j += 16) d_a += at(d_vector + j) * at(places[t].h[i] + j);
        mean += places[t].a[i] * (places[t].d_h[i][0] = sum(d_a));  // kept there for the next loop
      }
      for (int t = 0; t < steps; t++) {
        Place &now = places[t];
        float a = t < length[i] ? now.a[i] : 0;
        float d_score = t < length[i] ? a * (now.d_h[i][0] - mean) + batch.weights[first[i] + t] : 0;
        for (int j = 0; j < 2 * H; j += 16) at(now.d_h[i] + j) = a * at(d_vector + j);
        for (int j = 0; j < A; j += 16) {
          Floats &u = at(now.u[i] + j);  // becomes the gradient of W h + b
          at(d.context + j) += d_score * u;
          at(d.b + j) += u = d_score * at(p.context + j) * (1 - u * u);
        }
      }
    }
    for (int t = 0; t < steps; t++) {
      Place &now = places[t];
      for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < A; j += 16) pair_columns(at(now.u[i] + j), row[i] + j / 2);
      product<2 * H, sizeof *row / 4, 1>(*row, w_back, A / 2, *now.d_h, 2 * H, *now.d_h);
      gather<2 * H, A>(*now.h, *now.u, t, d.w);
    }
  }

  void scan_back(int d, Parameters &gradients) {
    alignas(64) float carried[ROWS][H]{};
    for (int next = d ? -1 : 1, t = d ? 0 : steps - 1, done = 0; done < steps; t -= next, done++) {
      Place &now = places[t];
      fetch(gradients.terms, t - next, d);
      for (int i = 0; i < ROWS; i++) {
        float *g = now.gates[d][i], *before = places[t - next].h[i] + d * H;
        if (t >= length[i]) memset(g, 0, G * sizeof *g);
        for (int j = 0; j < H && t < length[i]; j += 16) {  // the gates become their gradients
          float *d_x = terms(gradients.terms, i, t, d) + j;
          Floats &r = at(g + j), &z = at(g + H + j), &recalled = at(g + 2 * H + j);
          Floats c = at(now.c[d][i] + j), d_h = at(now.d_h[i] + d * H + j) + at(carried[i] + j);
          Floats d_c = d_h * (1 - z) * (1 - c * c), d_recalled = d_c * r;
          at(carried[i] + j) = d_h * z;
          at(d_x) += r = d_recalled * recalled * (1 - r);
          at(d_x + H) += z = d_h * z * (1 - z) * (at(before + j) - c);
          at(d_x + 2 * H) += d_c;
          recalled = d_recalled;
        }
        for (int j = 0; j < G; j += 16) {
          at(gradients.b_h + d * G + j) += at(g + j);
          pair_columns(at(g + j), row[i] + j / 2);
        }
      }
      product<H, sizeof *row / 4, 1>(*row, w_h_back[d], G / 2, *carried, H, *carried);
      gather<H, G>(*places[t - next].h + d * H, *now.gates[d], done, gradients.w_h + d * H * G);
    }
  }
};

// With no `gradients`, fills the batch's results. With them, reads forward again and then back.
extern "C" void run(Parameters *parameters, Batch *batch, Parameters *gradients) {
  Level level(*parameters, *batch);
  for (int64_t from = 0; from < batch->count; from += ROWS) {
    level.take(from);
    for (int d : {0, 1}) level.scan(d);
    level.attend();
    if (!gradients) {
      level.pool();
      continue;
    }
    level.attend_back(*gradients);
    for (int d : {0, 1}) level.scan_back(d, *gradients);
  }
}
