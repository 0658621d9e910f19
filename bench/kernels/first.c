// Plain C image, DSP and matrix kernels, left to the loop and SLP vectorizers.

#include "common.h"

void rgb_to_gray(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    d[i] = (77 * s[3 * i] + 150 * s[3 * i + 1] + 29 * s[3 * i + 2] + 128) >> 8;
}
void rgba_to_gray(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    d[i] = (77 * s[4 * i] + 150 * s[4 * i + 1] + 29 * s[4 * i + 2]) >> 8;
}
void rgb_to_bgr(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n) {
    d[3 * i] = s[3 * i + 2];
    d[3 * i + 1] = s[3 * i + 1];
    d[3 * i + 2] = s[3 * i];
  }
}
void rgb_to_rgba(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n) {
    d[4 * i] = s[3 * i];
    d[4 * i + 1] = s[3 * i + 1];
    d[4 * i + 2] = s[3 * i + 2];
    d[4 * i + 3] = 255;
  }
}
void rgba_to_rgb(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n) {
    d[3 * i] = s[4 * i];
    d[3 * i + 1] = s[4 * i + 1];
    d[3 * i + 2] = s[4 * i + 2];
  }
}
void rgba_to_bgra(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n) {
    d[4 * i] = s[4 * i + 2];
    d[4 * i + 1] = s[4 * i + 1];
    d[4 * i + 2] = s[4 * i];
    d[4 * i + 3] = s[4 * i + 3];
  }
}
void gray_to_rgb(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    d[3 * i] = d[3 * i + 1] = d[3 * i + 2] = s[i];
}
void gray_to_rgba(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n) {
    d[4 * i] = d[4 * i + 1] = d[4 * i + 2] = s[i];
    d[4 * i + 3] = 255;
  }
}
void premultiply(u8 *R p, size_t n) {
  EACH (i, n) {
    unsigned a = p[4 * i + 3];
    EACH (c, 3)
      p[4 * i + c] = (p[4 * i + c] * a + 127) / 255;
  }
}
void over(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n) {
    unsigned a = 255 - s[4 * i + 3];
    EACH (c, 4)
      d[4 * i + c] = s[4 * i + c] + ((d[4 * i + c] * a + 255) >> 8);
  }
}
void split3(u8 *R r, u8 *R g, u8 *R b, const u8 *R s, size_t n) {
  EACH (i, n) {
    r[i] = s[3 * i];
    g[i] = s[3 * i + 1];
    b[i] = s[3 * i + 2];
  }
}
void merge3(u8 *R d, const u8 *R r, const u8 *R g, const u8 *R b, size_t n) {
  EACH (i, n) {
    d[3 * i] = r[i];
    d[3 * i + 1] = g[i];
    d[3 * i + 2] = b[i];
  }
}
void yuyv_to_rgb(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n) {
    int u = s[4 * i + 1] - 128, v = s[4 * i + 3] - 128;
    EACH (k, 2) {
      int y = s[4 * i + 2 * k] * 64;
      d[6 * i + 3 * k] = sat8((y + 90 * v) >> 6);
      d[6 * i + 3 * k + 1] = sat8((y - 22 * u - 46 * v) >> 6);
      d[6 * i + 3 * k + 2] = sat8((y + 113 * u) >> 6);
    }
  }
}
void rgb565_to_rgba(u8 *R d, const u16 *R s, size_t n) {
  EACH (i, n) {
    unsigned p = s[i];
    d[4 * i] = p >> 11 << 3;
    d[4 * i + 1] = (p >> 5 & 63) << 2;
    d[4 * i + 2] = (p & 31) << 3;
    d[4 * i + 3] = 255;
  }
}
void mirror8(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    d[i] = s[n - 1 - i];
}
void mirror_rgb(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    EACH (c, 3)
      d[3 * i + c] = s[3 * (n - 1 - i) + c];
}
void mirror_pairs(i16 *R d, const i16 *R s, size_t n) {
  EACH (i, n) {
    d[2 * i] = s[2 * (n - 1 - i)];
    d[2 * i + 1] = -s[2 * (n - 1 - i) + 1];
  }
}
void halve_row(u8 *R d, const u8 *R a, const u8 *R b, size_t n) {
  EACH (i, n)
    d[i] = (a[2 * i] + a[2 * i + 1] + b[2 * i] + b[2 * i + 1] + 2) >> 2;
}
void halve_rgba(u8 *R d, const u8 *R a, size_t n) {
  EACH (i, n)
    EACH (c, 4)
      d[4 * i + c] = (a[8 * i + c] + a[8 * i + 4 + c] + 1) >> 1;
}
void double_row(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n) {
    d[2 * i] = (3 * s[i] + s[i + 1] + 2) >> 2;
    d[2 * i + 1] = (s[i] + 3 * s[i + 1] + 2) >> 2;
  }
}
void sobel_row(u8 *R d, const u8 *R a, const u8 *R b, const u8 *R c, size_t n) {
  EACH (i, n)
    d[i] = sat8(iabs(a[i] - a[i + 2] + 2 * (b[i] - b[i + 2]) + c[i] - c[i + 2]) +
                iabs(a[i] - c[i] + 2 * (a[i + 1] - c[i + 1]) + a[i + 2] - c[i + 2]));
}
void median3(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    d[i] = hi(lo(s[i], s[i + 1]), lo(hi(s[i], s[i + 1]), s[i + 2]));
}
void bayer_row(u8 *R d, const u8 *R a, const u8 *R b, size_t n) {
  EACH (i, n) {
    d[3 * i] = a[2 * i];
    d[3 * i + 1] = (a[2 * i + 1] + b[2 * i] + 1) >> 1;
    d[3 * i + 2] = b[2 * i + 1];
  }
}
void to_planar_float(float *R r, float *R g, float *R b, const u8 *R s, size_t n) {
  EACH (i, n) {
    r[i] = s[3 * i] / 255.f;
    g[i] = s[3 * i + 1] / 255.f;
    b[i] = s[3 * i + 2] / 255.f;
  }
}
void unpack_nibbles(i8 *R d, const u8 *R s, size_t n) {
  EACH (i, n) {
    d[2 * i] = (s[i] & 15) - 8;
    d[2 * i + 1] = (s[i] >> 4) - 8;
  }
}
void pack_nibbles(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    d[i] = (s[2 * i] & 15) | s[2 * i + 1] << 4;
}
void unpack12(u16 *R d, const u8 *R s, size_t n) {
  EACH (i, n) {
    d[2 * i] = s[3 * i] | (s[3 * i + 1] & 15) << 8;
    d[2 * i + 1] = s[3 * i + 1] >> 4 | s[3 * i + 2] << 4;
  }
}
void to_hex(char *R d, const u8 *R s, size_t n) {
  EACH (i, n) {
    u8 h = s[i] >> 4, l = s[i] & 15;
    d[2 * i] = h + (h < 10 ? 48 : 87);
    d[2 * i + 1] = l + (l < 10 ? 48 : 87);
  }
}
void pcm24_to_32(i32 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    d[i] = (u32)s[3 * i] << 8 | (u32)s[3 * i + 1] << 16 | (u32)s[3 * i + 2] << 24;
}
void store_be32(u8 *R d, const u32 *R s, size_t n) {
  EACH (i, n) {
    d[4 * i] = s[i] >> 24;
    d[4 * i + 1] = s[i] >> 16;
    d[4 * i + 2] = s[i] >> 8;
    d[4 * i + 3] = s[i];
  }
}
int sad8x8(const u8 *a, const u8 *b, size_t w) {
  int s = 0;
  EACH (y, 8)
    EACH (x, 8)
      s += iabs(a[y * w + x] - b[y * w + x]);
  return s;
}
int ssd4x4(const u8 *a, const u8 *b, size_t w) {
  int s = 0;
  EACH (y, 4)
    EACH (x, 4) {
      int e = a[y * w + x] - b[y * w + x];
      s += e * e;
    }
  return s;
}
int hadamard_cost(const u8 *a, const u8 *b, size_t w) {
  int t[4][4], s = 0;
  EACH (y, 4) {
    int e[4];
    EACH (x, 4)
      e[x] = a[y * w + x] - b[y * w + x];
    int p = e[0] + e[1], q = e[0] - e[1], r = e[2] + e[3], u = e[2] - e[3];
    t[y][0] = p + r;
    t[y][1] = q + u;
    t[y][2] = p - r;
    t[y][3] = q - u;
  }
  EACH (x, 4) {
    int p = t[0][x] + t[1][x], q = t[0][x] - t[1][x], r = t[2][x] + t[3][x], u = t[2][x] - t[3][x];
    s += iabs(p + r) + iabs(q + u) + iabs(p - r) + iabs(q - u);
  }
  return s;
}
void transform4x4(i16 *R d, const i16 *R s) {
  int t[16];
  EACH (y, 4) {
    int a = s[4 * y] + s[4 * y + 3], b = s[4 * y + 1] + s[4 * y + 2], c = s[4 * y + 1] - s[4 * y + 2],
        e = s[4 * y] - s[4 * y + 3];
    t[y] = a + b;
    t[4 + y] = 2 * e + c;
    t[8 + y] = a - b;
    t[12 + y] = e - 2 * c;
  }
  EACH (y, 4) {
    int a = t[4 * y] + t[4 * y + 3], b = t[4 * y + 1] + t[4 * y + 2], c = t[4 * y + 1] - t[4 * y + 2],
        e = t[4 * y] - t[4 * y + 3];
    d[y] = a + b;
    d[4 + y] = 2 * e + c;
    d[8 + y] = a - b;
    d[12 + y] = e - 2 * c;
  }
}
void transpose8x8(i16 *R d, const i16 *R s) {
  EACH (y, 8)
    EACH (x, 8)
      d[8 * x + y] = s[8 * y + x];
}
void predict_diagonal(u8 *R d, const u8 *R top, size_t w) {
  EACH (y, 4)
    EACH (x, 4)
      d[y * w + x] = (top[x + y] + 2 * top[x + y + 1] + top[x + y + 2] + 2) >> 2;
}

void stereo_to_mono(i16 *R d, const i16 *R s, size_t n) {
  EACH (i, n)
    d[i] = (s[2 * i] + s[2 * i + 1]) >> 1;
}
void mid_side(float *R p, size_t n) {
  EACH (i, n) {
    float l = p[2 * i], r = p[2 * i + 1];
    p[2 * i] = .5f * (l + r);
    p[2 * i + 1] = .5f * (l - r);
  }
}
void pan(float *R d, const float *R s, float l, float r, size_t n) {
  EACH (i, n) {
    d[2 * i] += s[i] * l;
    d[2 * i + 1] += s[i] * r;
  }
}
void downmix6(float *R d, const float *R s, size_t n) {
  EACH (i, n) {
    float c = .7f * s[6 * i + 2];
    d[2 * i] = s[6 * i] + c + .5f * s[6 * i + 4];
    d[2 * i + 1] = s[6 * i + 1] + c + .5f * s[6 * i + 5];
  }
}
void weave_pcm(i16 *R d, const float *R l, const float *R r, size_t n) {
  EACH (i, n) {
    d[2 * i] = sat16(l[i] * 32767.f);
    d[2 * i + 1] = sat16(r[i] * 32767.f);
  }
}
void complex_multiply(float *R d, const float *R a, const float *R b, size_t n) {
  EACH (i, n) {
    d[2 * i] = a[2 * i] * b[2 * i] - a[2 * i + 1] * b[2 * i + 1];
    d[2 * i + 1] = a[2 * i] * b[2 * i + 1] + a[2 * i + 1] * b[2 * i];
  }
}
void complex_accumulate(double *R d, const double *R a, double re, double im, size_t n) {
  EACH (i, n) {
    d[2 * i] += a[2 * i] * re - a[2 * i + 1] * im;
    d[2 * i + 1] += a[2 * i] * im + a[2 * i + 1] * re;
  }
}
void complex_q15(i16 *R d, const i16 *R a, const i16 *R b, size_t n) {
  EACH (i, n) {
    d[2 * i] = (a[2 * i] * b[2 * i] - a[2 * i + 1] * b[2 * i + 1]) >> 15;
    d[2 * i + 1] = (a[2 * i] * b[2 * i + 1] + a[2 * i + 1] * b[2 * i]) >> 15;
  }
}
void power(float *R d, const float *R a, size_t n) {
  EACH (i, n)
    d[i] = a[2 * i] * a[2 * i] + a[2 * i + 1] * a[2 * i + 1];
}
void butterflies(float *R a, float *R b, const float *R w, size_t n) {
  EACH (i, n) {
    float re = b[2 * i] * w[2 * i] - b[2 * i + 1] * w[2 * i + 1],
          im = b[2 * i] * w[2 * i + 1] + b[2 * i + 1] * w[2 * i];
    b[2 * i] = a[2 * i] - re;
    b[2 * i + 1] = a[2 * i + 1] - im;
    a[2 * i] += re;
    a[2 * i + 1] += im;
  }
}
void window_fold(float *R d, const float *R s, const float *R w, size_t n) {
  EACH (i, n)
    d[i] = s[i] * w[n - 1 - i] - s[2 * n - 1 - i] * w[i];
}
void reverse_scale(float *R d, const float *R a, const float *R b, size_t n) {
  for (size_t i = n; i--;)
    d[i] = a[i] * b[i] + 1;
}
void reverse_select(i32 *R d, const i32 *R a, const i32 *R b, size_t n) {
  for (size_t i = n; i--;)
    d[i] = a[i] > 0 ? a[i] + b[i] : b[i] >> 1;
}
void fir5(float *R d, const float *R s, const float *R k, size_t n) {
  EACH (i, n) {
    float t = 0;
    EACH (j, 5)
      t += s[i + j] * k[j];
    d[i] = t;
  }
}
void decimate(i16 *R d, const i16 *R s, size_t n) {
  EACH (i, n)
    d[i] = sat16((-s[2 * i] + 9 * s[2 * i + 1] + 9 * s[2 * i + 2] - s[2 * i + 3] + 8) >> 4);
}
void differences(i32 *R d, const i32 *R s, size_t n) {
  i32 last = 0;
  EACH (i, n) {
    d[i] = s[i] - last;
    last = s[i];
  }
}
void haar(i32 *R l, i32 *R h, const i32 *R s, size_t n) {
  EACH (i, n) {
    h[i] = s[2 * i + 1] - s[2 * i];
    l[i] = s[2 * i] + (h[i] >> 1);
  }
}
void biquad_stereo(float *R p, float *R z, const float *R k, size_t n) {
  float a[2] = {z[0], z[1]}, b[2] = {z[2], z[3]};
  EACH (i, n)
    EACH (c, 2) {
      float x = p[2 * i + c], y = k[0] * x + a[c];
      a[c] = k[1] * x - k[3] * y + b[c];
      b[c] = k[2] * x - k[4] * y;
      p[2 * i + c] = y;
    }
  z[0] = a[0];
  z[1] = a[1];
  z[2] = b[0];
  z[3] = b[1];
}
i32 dot_q15(const i16 *a, const i16 *b, size_t n) {
  i32 s = 0;
  EACH (i, n)
    s += a[i] * b[i];
  return s;
}
i32 correlate_backwards(const i16 *a, const i16 *b, size_t n) {
  i32 s = 0;
  EACH (i, n)
    s += a[i] * b[n - 1 - i];
  return s;
}
void channel_sums(u32 *R d, const u8 *R s, size_t n) {
  u32 t[4] = {0};
  EACH (i, n)
    EACH (c, 4)
      t[c] += s[4 * i + c];
  EACH (c, 4)
    d[c] = t[c];
}
void gather_scale(float *R d, const float *R t, const i32 *R k, float g, size_t n) {
  EACH (i, n)
    d[i] = t[k[i]] * g;
}
void threshold_store(i32 *R d, const i32 *R s, i32 t, size_t n) {
  EACH (i, n)
    if (s[i] > t)
      d[i] = s[i] - t;
}

static inline v3 cross(v3 a, v3 b) { return (v3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
v3 cross_value(v3 a, v3 b) { return cross(a, b); }
void cross_all(v3 *R d, const v3 *R a, const v3 *R b, size_t n) {
  EACH (i, n)
    d[i] = cross(a[i], b[i]);
}
v4 quat_product(v4 a, v4 b) {
  return (v4){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
              a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}
void quat_products(v4 *R d, const v4 *R a, const v4 *R b, size_t n) {
  EACH (i, n)
    d[i] = quat_product(a[i], b[i]);
}
v3 quat_turn(v4 q, v3 p) {
  v3 u = {q.x, q.y, q.z}, t = cross(u, p);
  t = (v3){2 * t.x, 2 * t.y, 2 * t.z};
  v3 c = cross(u, t);
  return (v3){p.x + q.w * t.x + c.x, p.y + q.w * t.y + c.y, p.z + q.w * t.z + c.z};
}
void quat_matrix(float *R m, const v4 *R q) {
  float x = q->x, y = q->y, z = q->z, w = q->w;
  m[0] = 1 - 2 * (y * y + z * z);
  m[1] = 2 * (x * y + z * w);
  m[2] = 2 * (x * z - y * w);
  m[3] = 0;
  m[4] = 2 * (x * y - z * w);
  m[5] = 1 - 2 * (x * x + z * z);
  m[6] = 2 * (y * z + x * w);
  m[7] = 0;
  m[8] = 2 * (x * z + y * w);
  m[9] = 2 * (y * z - x * w);
  m[10] = 1 - 2 * (x * x + y * y);
  m[11] = 0;
}
#define MATMUL(name, T, N)                                                                                             \
  void name(T *R d, const T *R a, const T *R b) {                                                                      \
    EACH (i, N)                                                                                                        \
      EACH (j, N) {                                                                                                    \
        T s = 0;                                                                                                       \
        EACH (k, N)                                                                                                    \
          s += a[N * i + k] * b[N * k + j];                                                                            \
        d[N * i + j] = s;                                                                                              \
      }                                                                                                                \
  }
MATMUL(product2f, float, 2);
MATMUL(product3f, float, 3);
MATMUL(product4f, float, 4);
MATMUL(product3d, double, 3);
MATMUL(product4d, double, 4);
MATMUL(product4i, i32, 4);

void transpose4f(float *R d, const float *R s) {
  EACH (i, 4)
    EACH (j, 4)
      d[4 * j + i] = s[4 * i + j];
}
#define INVERT3(name, T)                                                                                               \
  void name(T *R d, const T *R m) {                                                                                    \
    T c[9];                                                                                                            \
    EACH (i, 3)                                                                                                        \
      EACH (j, 3)                                                                                                      \
        c[3 * j + i] = m[3 * ((i + 1) % 3) + (j + 1) % 3] * m[3 * ((i + 2) % 3) + (j + 2) % 3] -                       \
                       m[3 * ((i + 1) % 3) + (j + 2) % 3] * m[3 * ((i + 2) % 3) + (j + 1) % 3];                        \
    T r = 1 / (m[0] * c[0] + m[1] * c[3] + m[2] * c[6]);                                                               \
    EACH (i, 9)                                                                                                        \
      d[i] = c[i] * r;                                                                                                 \
  }
INVERT3(invert3f, float);
INVERT3(invert3d, double);
void move_points(v3 *R d, const v3 *R s, const float *R m, size_t n) {
  EACH (i, n) {
    v3 p = s[i];
    d[i] = (v3){m[0] * p.x + m[1] * p.y + m[2] * p.z + m[3], m[4] * p.x + m[5] * p.y + m[6] * p.z + m[7],
                m[8] * p.x + m[9] * p.y + m[10] * p.z + m[11]};
  }
}
void turn_points(v2 *R p, float c, float s, size_t n) {
  EACH (i, n)
    p[i] = (v2){c * p[i].x - s * p[i].y, s * p[i].x + c * p[i].y};
}
void project(v2 *R d, const v4 *R s, size_t n) {
  EACH (i, n)
    d[i] = (v2){s[i].x / s[i].w, s[i].y / s[i].w};
}
void integrate(d3 *R p, d3 *R v, double dt, size_t n) {
  EACH (i, n) {
    v[i].y -= 9.8 * dt;
    p[i].x += v[i].x * dt;
    p[i].y += v[i].y * dt;
    p[i].z += v[i].z * dt;
  }
}
void bounds(v3 *R box, const v3 *R p, size_t n) {
  v3 a = p[0], b = p[0];
  EACH (i, n) {
    v3 q = p[i];
    a.x = q.x < a.x ? q.x : a.x;
    a.y = q.y < a.y ? q.y : a.y;
    a.z = q.z < a.z ? q.z : a.z;
    b.x = q.x > b.x ? q.x : b.x;
    b.y = q.y > b.y ? q.y : b.y;
    b.z = q.z > b.z ? q.z : b.z;
  }
  box[0] = a;
  box[1] = b;
}
v2 bezier(const v2 *p, float t) {
  float u = 1 - t, k[4] = {u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t};
  v2 r = {0, 0};
  EACH (i, 4) {
    r.x += k[i] * p[i].x;
    r.y += k[i] * p[i].y;
  }
  return r;
}
void limbs_product(u64 *R d, const u32 *R a, const u32 *R b) {
  EACH (i, 5) {
    u64 s = 0;
    EACH (j, 5)
      s += (u64)a[j] * (j <= i ? b[i - j] : 5 * b[5 + i - j]);
    d[i] = s;
  }
}
