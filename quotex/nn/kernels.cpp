// The recurrence of layers.py and its gradient, fused. Matrices are float32 and row-major.
//
// Sequences that begin with the same rows have the same states so far. So the sequences are merged into a prefix tree,
// and each node of it is computed once: repeated windows, padding and shared beginnings cost nothing more.
#include <algorithm>
#include <cstdint>
#include <cstring>
#include <unordered_map>
#include <vector>

extern "C" void sgemm_(const char*, const char*, const int*, const int*, const int*, const float*, const float*,
                       const int*, const float*, const int*, const float*, float*, const int*);

namespace {

using Size = std::ptrdiff_t;

// c = a b + keep c, where c is (m, n) and either factor may be stored transposed.
void product(bool turn_a, bool turn_b, int m, int n, int k, const float* a, const float* b, float keep, float* c) {
  const float one = 1;
  const int lda = std::max(turn_a ? m : k, 1), ldb = std::max(turn_b ? k : n, 1);
  if (m > 0) sgemm_(turn_b ? "T" : "N", turn_a ? "T" : "N", &n, &m, &k, &one, b, &ldb, a, &lda, &keep, c, &n);
}

#if defined(__AVX512F__)
constexpr int kLanes = 16, kRows = 6;
#elif defined(__AVX__)
constexpr int kLanes = 8, kRows = 3;
#else
constexpr int kLanes = 4, kRows = 3;
#endif
constexpr int kPanel = 4 * kLanes, kNarrow = 32;
typedef float Lanes __attribute__((vector_size(4 * kLanes), aligned(4), may_alias));

// The right-hand factor of many products. BLAS would rearrange it for each, which is most of the work when the left-hand
// factor has only a few rows; for such narrow batches it is rearranged once, into panels of columns.
class Factor {
  const float* matrix;
  bool turned;
  int k, n;
  std::vector<float> panels;

  template <int rows>
  void block(int m, const float* a, const float* panel, float keep, float* c) const {
    for (; m >= rows; m -= rows, a += rows * k, c += rows * n) {
      Lanes sums[rows][4] = {};
      for (Size i = 0; i < k; ++i)
        for (int r = 0; r < rows; ++r)
          for (int v = 0; v < 4; ++v) sums[r][v] += a[r * k + i] * reinterpret_cast<const Lanes*>(panel)[4 * i + v];
      for (int r = 0; r < rows; ++r)
        for (int v = 0; v < 4; ++v) {
          Lanes& out = reinterpret_cast<Lanes*>(c + r * n)[v];
          out = keep ? out + sums[r][v] : sums[r][v];
        }
    }
    if constexpr (rows > 1) block<rows - 1>(m, a, panel, keep, c);
  }

 public:
  Factor(const float* matrix, bool turned, int k, int n, int most_rows) : matrix(matrix), turned(turned), k(k), n(n) {
    if (most_rows > kNarrow || n % kPanel) return;
    panels.resize(Size(k) * n);
    for (Size i = 0; i < k; ++i)
      for (Size j = 0; j < n; ++j)
        panels[(j / kPanel * k + i) * kPanel + j % kPanel] = matrix[turned ? j * k + i : i * n + j];
  }

  // c = a this + keep c, where keep is 0 or 1.
  void multiply(int m, const float* a, float keep, float* c) const {
    if (panels.empty()) return product(false, turned, m, n, k, a, matrix, keep, c);
    for (Size j = 0; j < n; j += kPanel) block<kRows>(m, a, panels.data() + j * k, keep, c + j);
  }
};

// e^x = 2^n e^r with a Taylor series for e^r. Unlike libm's, it vectorises without -ffast-math, and it keeps NaN.
inline float exponential(float x) {
  x = x < -80.f ? -80.f : x;
  x = x > 80.f ? 80.f : x;
  const float rounder = 12582912.f, shifted = x * 1.44269504f + rounder, n = shifted - rounder;
  const float r = x - n * 0.693359375f + n * 2.12194440e-4f;
  const float series = 1 + r * (1 + r * (1 / 2.f + r * (1 / 6.f + r * (1 / 24.f + r * (1 / 120.f + r * (1 / 720.f))))));
  uint32_t bits;
  std::memcpy(&bits, &shifted, 4);
  bits = (bits + 127) << 23;
  float power;
  std::memcpy(&power, &bits, 4);
  return series * power;
}
inline float sigmoid(float x) { return 1 / (1 + exponential(-x)); }
inline float squash(float x) { return 2 * sigmoid(2 * x) - 1; }

inline void add(Size n, const float* __restrict from, float* __restrict to) {
  for (Size j = 0; j < n; ++j) to[j] += from[j];
}

struct Tree {
  std::vector<int> level;   // nodes of step t are level[t] to level[t + 1]
  std::vector<int> parent;  // -1 at the first step
  std::vector<int> row;
  std::vector<int> node;    // for each place in `order`, or -1

  Tree(int steps, int sequences, const int* order) : level{0}, node(Size(steps) * sequences, -1) {
    std::unordered_map<int64_t, int> known;
    for (Size t = 0; t < steps; ++t) {
      known.clear();
      for (Size at = t * sequences; at < (t + 1) * sequences; ++at) {
        if (order[at] < 0) continue;
        const int before = t ? node[at - sequences] : -1;
        const auto found = known.emplace(int64_t(before + 1) << 32 | order[at], int(row.size()));
        if (found.second) parent.push_back(before), row.push_back(order[at]);
        node[at] = found.first->second;
      }
      level.push_back(int(row.size()));
    }
  }
};

// What the forward pass keeps for the backward one: 6 * units numbers a node.
struct Tape {
  float *gates, *cells, *states;
  Tape(float* memory, Size nodes, Size units)
      : gates(memory), cells(memory + 4 * nodes * units), states(memory + 5 * nodes * units) {}
};

inline void step(Size n, const float* __restrict input, const float* __restrict recurrent,
                 const float* __restrict before, float* __restrict gates, float* __restrict cell,
                 float* __restrict state) {
  for (Size j = 0; j < 3 * n; ++j) gates[j] = sigmoid(input[j] + recurrent[j]);
  for (Size j = 3 * n; j < 4 * n; ++j) gates[j] = squash(input[j] + recurrent[j]);
  for (Size j = 0; j < n; ++j) {
    cell[j] = gates[j] * gates[3 * n + j] + gates[n + j] * before[j];
    state[j] = gates[2 * n + j] * squash(cell[j]);
  }
}

inline void step_back(Size n, const float* __restrict gates, const float* __restrict cell,
                      const float* __restrict before, const float* __restrict d_state, const float* __restrict d_cell,
                      float* __restrict d_before, float* __restrict d_i, float* __restrict d_f, float* __restrict d_o,
                      float* __restrict d_u) {
  for (Size j = 0; j < n; ++j) {
    const float i = gates[j], f = gates[n + j], o = gates[2 * n + j], u = gates[3 * n + j], shown = squash(cell[j]);
    const float d = d_cell[j] + d_state[j] * o * (1 - shown * shown);
    d_i[j] = d * u * i * (1 - i);
    d_f[j] = d * before[j] * f * (1 - f);
    d_o[j] = d_state[j] * shown * o * (1 - o);
    d_u[j] = d * i * (1 - u * u);
    d_before[j] += d * f;
  }
}

// Scratch memory outlives a call, because fresh pages cost as much as the arithmetic.
float* zeroed(std::vector<float>& memory, Size size) {
  memory.assign(size, 0.f);
  return memory.data();
}

}  // namespace

extern "C" void recurrence(int steps, int sequences, int units, int pick_count, const float* projected,
                           const float* recurrent, const int* order, const int* picks, float* memory, float* picked) {
  static thread_local std::vector<float> zero_memory, carried_memory;
  const Tree tree(steps, sequences, order);
  const Size n = units;
  const Tape tape(memory, tree.row.size(), n);
  const float* zero = zeroed(zero_memory, 4 * n);
  float* carried = zeroed(carried_memory, sequences * 4 * n);  // U h for each node of the step before
  const Factor factor(recurrent, false, units, 4 * units, sequences);
  for (int t = 0; t < steps; ++t) {
    const int first = t ? tree.level[t - 1] : 0;
    factor.multiply(tree.level[t] - first, tape.states + first * n, 0, carried);
    for (Size v = tree.level[t]; v < tree.level[t + 1]; ++v) {
      const Size p = tree.parent[v];
      step(n, projected + tree.row[v] * 4 * n, p < 0 ? zero : carried + (p - first) * 4 * n,
           p < 0 ? zero : tape.cells + p * n, tape.gates + v * 4 * n, tape.cells + v * n, tape.states + v * n);
    }
  }
  for (Size k = 0; k < pick_count; ++k) {
    const Size v = tree.node[picks[k]];
    std::memcpy(picked + k * n, v < 0 ? zero : tape.states + v * n, n * sizeof(float));
  }
}

// d_projected and d_recurrent must be zero on entry.
extern "C" void recurrence_gradient(int steps, int sequences, int units, int pick_count, const float* recurrent,
                                    const int* order, const int* picks, float* memory, const float* d_picked,
                                    float* d_projected, float* d_recurrent) {
  static thread_local std::vector<float> state_memory, cell_memory, carried_memory, small_memory;
  const Tree tree(steps, sequences, order);
  const Size n = units, nodes = tree.row.size();
  const Tape tape(memory, nodes, n);
  // d_carried collects several steps of a narrow batch, so that the product for d_recurrent is large enough to be fast.
  const Size room = std::max(sequences, 512);
  float *d_states = zeroed(state_memory, nodes * n), *d_cells = zeroed(cell_memory, nodes * n);
  float *d_carried = zeroed(carried_memory, room * 4 * n), *d_gates = zeroed(small_memory, 6 * n);
  float *zero = d_gates + 4 * n, *unused = d_gates + 5 * n;
  for (Size k = 0; k < pick_count; ++k)
    if (const Size v = tree.node[picks[k]]; v >= 0) add(n, d_picked + k * n, d_states + v * n);
  const Factor factor(recurrent, true, 4 * units, units, sequences);
  Size held = 0;
  for (int t = steps - 1; t >= 0; --t) {
    const Size first = t ? tree.level[t - 1] : 0, parents = tree.level[t] - first;
    if (held + parents > room || t == 0) {
      const float* d_held = d_carried + (room - held) * 4 * n;
      product(true, false, units, 4 * units, held, tape.states + tree.level[t] * n, d_held, 1, d_recurrent);
      held = 0;
    }
    held += parents;
    float* d_parents = d_carried + (room - held) * 4 * n;
    std::fill_n(d_parents, parents * 4 * n, 0.f);
    for (Size v = tree.level[t]; v < tree.level[t + 1]; ++v) {
      const Size p = tree.parent[v];
      step_back(n, tape.gates + v * 4 * n, tape.cells + v * n, p < 0 ? zero : tape.cells + p * n, d_states + v * n,
                d_cells + v * n, p < 0 ? unused : d_cells + p * n, d_gates, d_gates + n, d_gates + 2 * n,
                d_gates + 3 * n);
      add(4 * n, d_gates, d_projected + tree.row[v] * 4 * n);
      if (p >= 0) add(4 * n, d_gates, d_parents + (p - first) * 4 * n);
    }
    factor.multiply(parents, d_parents, 1, d_states + first * n);
  }
}

// table[rows[k]] += values[k]: the gradient of a lookup.
extern "C" void add_rows(int count, int width, const int* rows, const float* values, float* table) {
  for (Size k = 0; k < count; ++k) add(width, values + k * width, table + Size(rows[k]) * width);
}
