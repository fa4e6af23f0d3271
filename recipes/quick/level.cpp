// One level of the network (GRU, attention, pooling) and its gradients, for training on a CPU.
//
// It takes eight sequences of like length at a time, so that all its work stays in the cache, and
// multiplies 16-bit integers. It needs AVX2. H and A, multiples of 16, are set by -D.
// han/model/network.py has the same equations in a form meant for reading.

#include <immintrin.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <vector>

typedef float Floats __attribute__((vector_size(32), aligned(4), may_alias));
typedef int32_t Ints __attribute__((vector_size(32), aligned(4), may_alias));
using Pair = int32_t;  // two 16-bit values that are neighbours in a product's inner dimension
constexpr int ROWS = 8, G = 3 * H;
// What the integers are multiplied by. Their products' sums must fit in 32 bits.
constexpr float STATE = 1024, LARGEST_WEIGHT = 2048, LARGEST_INCOMING = 8192;

static inline Floats &at(const float *p) { return *(Floats *)p; }
static inline float sum(Floats x) {
  return x[0] + x[4] + (x[1] + x[5]) + (x[2] + x[6] + (x[3] + x[7]));
}

static inline Floats sigmoid(Floats x) {
  Floats power = _mm256_max_ps(_mm256_min_ps(x * -1.44269504f, Floats{} + 60), Floats{} - 60);
  Floats shifted = power + 0x1.8p23f;  // its low bits now hold the nearest whole number
  Floats f = power - (shifted - 0x1.8p23f);
  Floats two_to_f = 0.99992807f + f * (0.69326099f + f * (0.24261112f + f * 0.05517167f));
  return _mm256_rcp_ps(1 + (Floats)((Ints)two_to_f + ((Ints)shifted << 23)));
}
static inline Floats tanh(Floats x) { return 2 * sigmoid(2 * x) - 1; }

static float largest(const float *x, int64_t count) {
  float found = 1e-20f;
  for (int64_t i = 0; i < count; i++) found = std::max(found, std::abs(x[i]));
  return found;
}

// Rounded and clipped to 16 bits, in the order x[0:4], y[0:4], x[4:8], y[4:8].
static inline __m256i packed(Floats x, Floats y) {
  return _mm256_packs_epi32(_mm256_cvtps_epi32(x), _mm256_cvtps_epi32(y));
}

// Pairs of neighbouring columns: (width) -> (width / 2).
static inline void pair_columns(const float *x, int width, float scale, Pair *out) {
  for (int j = 0; j < width; j += 16, out += 8)
    *(Ints *)out = (Ints)_mm256_permute4x64_epi64(
        packed(scale * at(x + j), scale * at(x + j + 8)), _MM_SHUFFLE(3, 1, 2, 0));
}

// Pairs of neighbouring rows: (rows, width) -> (rows / 2, width).
static void pair_rows(const float *x, int stride, int rows, int width, float scale, Pair *out) {
  const __m256i in_turn =
      _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15));
  for (int i = 0; i < rows; i += 2, x += 2 * stride)
    for (int j = 0; j < width; j += 8, out += 8)
      *(Ints *)out =
          (Ints)_mm256_shuffle_epi8(packed(scale * at(x + j), scale * at(x + stride + j)), in_turn);
}

// c (8, N) = start + a (8, K) b (K, N) / scale. a[i][k] is a[i * ROW + k * STEP].
template <int N, int ROW, int STEP>
static void product(const Pair *a, const Pair *b, int K, float scale, const float *start,
                    int stride, float *c) {
  for (int j = 0; j < N; j += 16)
    for (int i = 0; i < ROWS; i += 4) {
      Ints total[8]{};  // four rows of sixteen
#pragma GCC unroll 4
      for (int k = 0; k < K; k++)
#pragma GCC unroll 8
        for (int n = 0; n < 8; n++) {
          total[n] += (Ints)_mm256_madd_epi16(_mm256_set1_epi32(a[(i + n / 2) * ROW + k * STEP]),
                                              (__m256i) * (Ints *)(b + k * N + j + n % 2 * 8));
          asm("" : "+x"(total[n]));  // or else g++ regroups the sums, and runs out of registers
        }
#pragma GCC unroll 8
      for (int n = 0; n < 8; n++)
        at(c + (i + n / 2) * N + j + n % 2 * 8) = at(start + (i + n / 2) * stride + j + n % 2 * 8) +
                                                  _mm256_cvtepi32_ps((__m256i)total[n]) * (1 / scale);
    }
}

// A weight's gradient: d (M, N) += x' y / scale, where x and y have K pairs of rows.
template <int M, int N>
static void add_outer(const Pair *x, const Pair *y, int K, float scale, float *d) {
  for (int i = 0; i < M; i += ROWS) product<N, 1, M>(x + i, y, K, scale, d + i * N, N, d + i * N);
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
static thread_local std::vector<Place> memory;

struct alignas(64) Level {
  Pair w_h[2][H / 2 * G], w_h_back[2][G / 2 * H], w[H * A], w_back[A * H];
  Pair left[32 * 2 * H], right[32 * std::max(G, A)];  // rows that wait for add_outer
  Pair row[ROWS][std::max(G, A) / 2];
  Parameters p;
  Batch batch;
  int64_t sequence[ROWS], first[ROWS], length[ROWS], steps;
  Place *places;  // with zero states at -1 and at `steps`
  float of_w_h[2], of_w, of_gradients;  // scales

  template <int M, int N>
  static float arrange(const float *x, Pair *forward, Pair *back) {
    std::vector<float> transposed(M * N);
    for (int i = 0; i < M * N; i++) transposed[i % N * M + i / N] = x[i];
    float scale = LARGEST_WEIGHT / largest(x, M * N);
    pair_rows(x, N, M, N, scale, forward);
    pair_rows(transposed.data(), M, N, M, scale, back);
    return scale;
  }

  Level(Parameters p, Batch batch) : p(p), batch(batch) {
    for (int d = 0; d < 2; d++) of_w_h[d] = arrange<H, G>(p.w_h + d * H * G, w_h[d], w_h_back[d]);
    of_w = arrange<2 * H, A>(p.w, w, w_back);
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
      product<G, sizeof *row / 4, 1>(*row, w_h[d], H / 2, STATE * of_w_h[d], p.b_h + d * G, 0,
                                     *now.gates[d]);
      for (int i = 0; i < ROWS; i++) {
        float *g = now.gates[d][i], *h = now.h[i] + d * H, *before = places[t - next].h[i] + d * H;
        if (t >= length[i]) {
          memset(h, 0, H * sizeof *h);
          continue;
        }
        float *x = terms(p.terms, i, t, d);
        for (int j = 0; j < 2 * H; j += 8) at(g + j) = sigmoid(at(g + j) + at(x + j));
        for (int j = 0; j < H; j += 8) {
          Floats c = tanh(at(x + 2 * H + j) + at(g + j) * at(g + 2 * H + j));
          at(now.c[d][i] + j) = c;
          at(h + j) = c + at(g + H + j) * (at(before + j) - c);
        }
        pair_columns(h, H, STATE, row[i]);
      }
    }
  }

  void attend() {
    for (Place *now = places; now < places + steps; now++) {
      for (int i = 0; i < ROWS; i++) pair_columns(now->h[i], 2 * H, STATE, row[i]);
      product<A, sizeof *row / 4, 1>(*row, w, H, STATE * of_w, p.b, 0, *now->u);
      for (int i = 0; i < ROWS; i++) {
        Floats score{};
        for (int j = 0; j < A; j += 8)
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
      Floats vector[H / 4]{};
      for (int t = 0; t < length[i]; t++) {
        float a = batch.weights[first[i] + t] = places[t].a[i];
        for (int j = 0; j < H / 4; j++) vector[j] += a * at(places[t].h[i] + 8 * j);
      }
      memcpy(batch.vectors + sequence[i] * 2 * H, vector, sizeof vector);
    }
  }

  // Adds x' y to d, eight places at a time.
  template <int M, int N>
  void gather(const float *x, const float *y, int done, float *d) {
    pair_rows(x, 2 * H, ROWS, M, STATE, left + done % 8 * 4 * M);
    pair_rows(y, N, ROWS, N, of_gradients, right + done % 8 * 4 * N);
    if (done % 8 == 7 || done == steps - 1)
      add_outer<M, N>(left, right, done % 8 * 4 + 4, STATE * of_gradients, d);
  }

  void scale_gradients() {
    float top = 0;
    for (int i = 0; i < ROWS && length[i]; i++)
      top = std::max({top, largest(batch.vectors + sequence[i] * 2 * H, 2 * H),
                      largest(batch.weights + first[i], length[i])});
    of_gradients = LARGEST_INCOMING / top;
  }

  void attend_back(Parameters &d) {
    for (int i = 0; i < ROWS; i++) {
      float *d_vector = batch.vectors + sequence[i] * 2 * H, mean = 0;
      for (int t = 0; t < length[i]; t++) {
        Floats d_a{};
        for (int j = 0; j < 2 * H; j += 8) d_a += at(d_vector + j) * at(places[t].h[i] + j);
        mean += places[t].a[i] * (places[t].d_h[i][0] = sum(d_a));  // kept there for the next loop
      }
      for (int t = 0; t < steps; t++) {
        Place &now = places[t];
        float a = t < length[i] ? now.a[i] : 0;
        float d_score = t < length[i] ? a * (now.d_h[i][0] - mean) + batch.weights[first[i] + t] : 0;
        for (int j = 0; j < 2 * H; j += 8) at(now.d_h[i] + j) = a * at(d_vector + j);
        for (int j = 0; j < A; j += 8) {
          Floats &u = at(now.u[i] + j);  // becomes the gradient of W h + b
          at(d.context + j) += d_score * u;
          at(d.b + j) += u = d_score * at(p.context + j) * (1 - u * u);
        }
      }
    }
    for (int t = 0; t < steps; t++) {
      Place &now = places[t];
      for (int i = 0; i < ROWS; i++) pair_columns(now.u[i], A, of_gradients, row[i]);
      product<2 * H, sizeof *row / 4, 1>(*row, w_back, A / 2, of_gradients * of_w, *now.d_h, 2 * H,
                                         *now.d_h);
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
        for (int j = 0; j < H && t < length[i]; j += 8) {  // the gates become their gradients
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
        for (int j = 0; j < G; j += 8) at(gradients.b_h + d * G + j) += at(g + j);
        pair_columns(g, G, of_gradients, row[i]);
      }
      product<H, sizeof *row / 4, 1>(*row, w_h_back[d], G / 2, of_gradients * of_w_h[d], *carried,
                                     H, *carried);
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
    level.scale_gradients();
    level.attend_back(*gradients);
    for (int d : {0, 1}) level.scan_back(d, *gradients);
  }
}
