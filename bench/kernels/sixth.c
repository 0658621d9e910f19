// More kernels: colour planes, sound, small blocks of video, and small matrices.

#include "common.h"

void rgb_to_yuv(u8 *R y, u8 *R u, u8 *R v, const u8 *R s, size_t n) {
  EACH (i, n) {
    int r = s[3 * i], g = s[3 * i + 1], b = s[3 * i + 2];
    y[i] = ((66 * r + 129 * g + 25 * b + 128) >> 8) + 16;
    u[i] = ((-38 * r - 74 * g + 112 * b + 128) >> 8) + 128;
    v[i] = ((112 * r - 94 * g - 18 * b + 128) >> 8) + 128;
  }
}
void nv21_to_rgba(u8 *R d, const u8 *R y, const u8 *R c, size_t n) {
  EACH (i, n) {
    int v = c[2 * i] - 128, u = c[2 * i + 1] - 128;
    EACH (k, 2) {
      int l = 298 * (y[2 * i + k] - 16);
      d[8 * i + 4 * k] = sat8((l + 409 * v + 128) >> 8);
      d[8 * i + 4 * k + 1] = sat8((l - 100 * u - 208 * v + 128) >> 8);
      d[8 * i + 4 * k + 2] = sat8((l + 516 * u + 128) >> 8);
      d[8 * i + 4 * k + 3] = 255;
    }
  }
}
void unpremultiply(float *R p, size_t n) {
  EACH (i, n) {
    float k = 1 / p[4 * i + 3];
    EACH (c, 3)
      p[4 * i + c] *= k;
  }
}
void copy_alpha(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    d[4 * i + 3] = s[i];
}
void take_alpha(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    d[i] = s[4 * i + 3];
}
void colour_matrix(u8 *R d, const u8 *R s, const i16 *R m, size_t n) {
  EACH (i, n)
    EACH (c, 4)
      d[4 * i + c] = sat8((s[4 * i] * m[4 * c] + s[4 * i + 1] * m[4 * c + 1] + s[4 * i + 2] * m[4 * c + 2] +
                           s[4 * i + 3] * m[4 * c + 3]) >>
                          6);
}
void blur_rgb(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    EACH (c, 3)
      d[3 * i + c] = (s[3 * i + c] + 2 * s[3 * i + 3 + c] + s[3 * i + 6 + c]) >> 2;
}
void mirror_rgba_bytes(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    EACH (c, 4)
      d[4 * i + c] = s[4 * (n - 1 - i) + c];
}
void triple_row(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n) {
    d[3 * i] = s[i];
    d[3 * i + 1] = (2 * s[i] + s[i + 1]) / 3;
    d[3 * i + 2] = (s[i] + 2 * s[i + 1]) / 3;
  }
}
void merge_uv16(u16 *R d, const u16 *R u, const u16 *R v, size_t n) {
  EACH (i, n) {
    d[2 * i] = u[i] << 6;
    d[2 * i + 1] = v[i] << 6;
  }
}
void split_uv16(u8 *R u, u8 *R v, const u16 *R s, size_t n) {
  EACH (i, n) {
    u[i] = s[2 * i] >> 8;
    v[i] = s[2 * i + 1] >> 8;
  }
}
void float_to_rgb(u8 *R d, const float *R r, const float *R g, const float *R b, size_t n) {
  EACH (i, n) {
    d[3 * i] = sat8(r[i] * 100);
    d[3 * i + 1] = sat8(g[i] * 100);
    d[3 * i + 2] = sat8(b[i] * 100);
  }
}
void pcm16_to_24(u8 *R d, const i16 *R s, size_t n) {
  EACH (i, n) {
    d[3 * i] = 0;
    d[3 * i + 1] = s[i];
    d[3 * i + 2] = s[i] >> 8;
  }
}
void pcm24_to_float(float *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    d[i] = (s[3 * i] | s[3 * i + 1] << 8 | (i8)s[3 * i + 2] * 65536) / 8388608.f;
}
void load_le64(u64 *R d, const u8 *R s, size_t n) {
  EACH (i, n) {
    u64 v = 0;
    EACH (k, 8)
      v |= (u64)s[8 * i + k] << 8 * (7 - k);
    d[i] = v;
  }
}
void pack_bits2(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    d[i] = (s[4 * i] >> 6) | (s[4 * i + 1] >> 6) << 2 | (s[4 * i + 2] >> 6) << 4 | (s[4 * i + 3] >> 6) << 6;
}
void stereo_gain(i16 *R p, i16 l, i16 r, size_t n) {
  EACH (i, n) {
    p[2 * i] = sat16(p[2 * i] * l >> 12);
    p[2 * i + 1] = sat16(p[2 * i + 1] * r >> 12);
  }
}
void deweave_float(float *R l, float *R r, const i16 *R s, size_t n) {
  EACH (i, n) {
    l[i] = s[2 * i] / 32768.f;
    r[i] = s[2 * i + 1] / 32768.f;
  }
}
void upmix6(float *R d, const float *R s, size_t n) {
  EACH (i, n) {
    float l = s[2 * i], r = s[2 * i + 1];
    d[6 * i] = l;
    d[6 * i + 1] = r;
    d[6 * i + 2] = (l + r) * .5f;
    d[6 * i + 3] = 0;
    d[6 * i + 4] = l * .7f;
    d[6 * i + 5] = r * .7f;
  }
}
void mdct_rotate(float *R d, const float *R s, const float *R t, size_t n) {
  EACH (i, n) {
    float a = s[2 * i], b = s[2 * n - 1 - 2 * i];
    d[2 * i] = a * t[i] + b * t[n + i];
    d[2 * i + 1] = b * t[i] - a * t[n + i];
  }
}
void real_split(float *R d, const float *R s, size_t n) {
  EACH (i, n) {
    d[2 * i] = s[2 * i] + s[2 * (n - i)];
    d[2 * i + 1] = s[2 * i + 1] - s[2 * (n - i) + 1];
  }
}
void symmetric_fir(i16 *R d, const i16 *R s, const i16 *R k, size_t n) {
  EACH (i, n) {
    int t = 0;
    EACH (j, 4)
      t += (s[i + j] + s[i + 7 - j]) * k[j];
    d[i] = sat16(t >> 15);
  }
}
void magnitude_q15(u16 *R d, const i16 *R s, size_t n) {
  EACH (i, n) {
    int a = iabs(s[2 * i]), b = iabs(s[2 * i + 1]);
    d[i] = hi(a, b) + (lo(a, b) >> 1);
  }
}
void complex_mac(float *R d, const float *R a, const float *R b, size_t n) {
  EACH (i, n) {
    d[2 * i] += a[2 * i] * b[2 * i] - a[2 * i + 1] * b[2 * i + 1];
    d[2 * i + 1] += a[2 * i] * b[2 * i + 1] + a[2 * i + 1] * b[2 * i];
  }
}
void complex_square(double *R p, size_t n) {
  EACH (i, n) {
    double a = p[2 * i], b = p[2 * i + 1];
    p[2 * i] = (a * a - b * b) * .1;
    p[2 * i + 1] = .2 * a * b;
  }
}
void decimate4(float *R d, const float *R s, size_t n) {
  EACH (i, n)
    d[i] = (s[4 * i] + s[4 * i + 1]) + (s[4 * i + 2] + s[4 * i + 3]);
}
void decimate3(i16 *R d, const i16 *R s, size_t n) {
  EACH (i, n)
    d[i] = (s[3 * i] + s[3 * i + 1] + s[3 * i + 2]) * 10923 >> 15;
}
void zigzag_delta(u32 *R d, const i32 *R s, size_t n) {
  EACH (i, n) {
    i32 e = s[i + 1] - s[i];
    d[i] = (u32)e << 1 ^ e >> 31;
  }
}
i32 iq_dot(const i16 *a, const i16 *b, size_t n) {
  i32 s = 0;
  EACH (i, n)
    s += a[2 * i] * b[2 * i + 1] - a[2 * i + 1] * b[2 * i];
  return s;
}
u32 even_sum(const u8 *s, size_t n) {
  u32 t = 0;
  EACH (i, n)
    t += s[2 * i];
  return t;
}
void channel_max(u8 *R d, const u8 *R s, size_t n) {
  u8 r = 0, g = 0, b = 0;
  EACH (i, n) {
    r = hi(r, s[3 * i]);
    g = hi(g, s[3 * i + 1]);
    b = hi(b, s[3 * i + 2]);
  }
  d[0] = r;
  d[1] = g;
  d[2] = b;
}
int sad4x4(const u8 *a, const u8 *b, size_t w) {
  int s = 0;
  EACH (y, 4)
    EACH (x, 4)
      s += iabs(a[y * w + x] - b[y * w + x]);
  return s;
}
int variance8x8(const u8 *a, size_t w) {
  int s = 0, q = 0;
  EACH (y, 8)
    EACH (x, 8) {
      s += a[y * w + x];
      q += a[y * w + x] * a[y * w + x];
    }
  return q - (s * s >> 6);
}
void residual4x4(i16 *R d, const u8 *R a, const u8 *R b, size_t w) {
  EACH (y, 4)
    EACH (x, 4)
      d[4 * y + x] = a[y * w + x] - b[y * w + x];
}
void predict_true_motion(u8 *R d, const u8 *R t, const u8 *R l, size_t w) {
  EACH (y, 4)
    EACH (x, 4)
      d[y * w + x] = sat8(t[x + 1] + l[y] - t[0]);
}
void predict_horizontal(u8 *R d, const u8 *R l, size_t w) {
  EACH (y, 8)
    EACH (x, 8)
      d[y * w + x] = (l[y] + 2 * l[y + 1] + l[y + 2] + 2) >> 2;
}
void walsh4x4(i16 *R d, const i16 *R s) {
  int t[16];
  EACH (y, 4) {
    int a = s[y] + s[12 + y], b = s[4 + y] + s[8 + y], c = s[4 + y] - s[8 + y], e = s[y] - s[12 + y];
    t[y] = a + b;
    t[4 + y] = c + e;
    t[8 + y] = a - b;
    t[12 + y] = e - c;
  }
  EACH (y, 4) {
    int a = t[4 * y] + t[4 * y + 3], b = t[4 * y + 1] + t[4 * y + 2], c = t[4 * y + 1] - t[4 * y + 2],
        e = t[4 * y] - t[4 * y + 3];
    d[4 * y] = (a + b + 3) >> 3;
    d[4 * y + 1] = (c + e + 3) >> 3;
    d[4 * y + 2] = (a - b + 3) >> 3;
    d[4 * y + 3] = (e - c + 3) >> 3;
  }
}
void dct8_rows(float *R d, const float *R s) {
  EACH (y, 8) {
    const float *p = s + 8 * y;
    float a = p[0] + p[7], b = p[1] + p[6], c = p[2] + p[5], e = p[3] + p[4], f = p[0] - p[7], g = p[1] - p[6],
          h = p[2] - p[5], k = p[3] - p[4];
    d[y] = a + b + c + e;
    d[32 + y] = a - b - c + e;
    d[16 + y] = 1.3f * (a - e) + .54f * (b - c);
    d[48 + y] = .54f * (a - e) - 1.3f * (b - c);
    d[8 + y] = 1.38f * f + 1.17f * g + .78f * h + .27f * k;
    d[24 + y] = 1.17f * f - .27f * g - 1.38f * h - .78f * k;
    d[40 + y] = .78f * f - 1.38f * g + .27f * h + 1.17f * k;
    d[56 + y] = .27f * f - .78f * g + 1.17f * h - 1.38f * k;
  }
}
void transpose4x4_bytes(u8 *R d, const u8 *R s, size_t w) {
  EACH (y, 4)
    EACH (x, 4)
      d[4 * x + y] = s[y * w + x];
}
void transpose4x8(i32 *R d, const i32 *R s) {
  EACH (y, 4)
    EACH (x, 8)
      d[4 * x + y] = s[8 * y + x];
}
void mat4_product(float *R d, const float *R a, const float *R b) {
  EACH (i, 4)
    EACH (j, 4) {
      float t = 0;
      EACH (k, 4)
        t += a[4 * i + k] * b[4 * k + j];
      d[4 * i + j] = t;
    }
}
void mat3_product(float *R d, const float *R a, const float *R b) {
  EACH (i, 3)
    EACH (j, 3)
      d[3 * i + j] = a[3 * i] * b[j] + a[3 * i + 1] * b[3 + j] + a[3 * i + 2] * b[6 + j];
}
void mat4_rows_dot(float *R d, const float *R m, const float *R v) {
  EACH (i, 4)
    d[i] = m[4 * i] * v[0] + m[4 * i + 1] * v[1] + m[4 * i + 2] * v[2] + m[4 * i + 3] * v[3];
}
void mat3_inverse(double *R d, const double *R m) {
  double t[9];
  EACH (i, 3)
    EACH (j, 3)
      t[3 * j + i] = m[(i + 1) % 3 * 3 + (j + 1) % 3] * m[(i + 2) % 3 * 3 + (j + 2) % 3] -
                     m[(i + 1) % 3 * 3 + (j + 2) % 3] * m[(i + 2) % 3 * 3 + (j + 1) % 3];
  double k = 1 / (m[0] * t[0] + m[1] * t[3] + m[2] * t[6] + 9);
  EACH (i, 9)
    d[i] = t[i] * k;
}
void mat2_products(float *R d, const float *R a, const float *R b, size_t n) {
  EACH (i, n)
    EACH (y, 2)
      EACH (x, 2)
        d[4 * i + 2 * y + x] = a[4 * i + 2 * y] * b[4 * i + x] + a[4 * i + 2 * y + 1] * b[4 * i + 2 + x];
}
v4 quat_lerp(v4 a, v4 b, float t) {
  float s = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 9 ? -t : t, u = 1 - t;
  return (v4){u * a.x + s * b.x, u * a.y + s * b.y, u * a.z + s * b.z, u * a.w + s * b.w};
}
v3 triangle_normal(const v3 *p) {
  v3 a = {p[1].x - p[0].x, p[1].y - p[0].y, p[1].z - p[0].z}, b = {p[2].x - p[0].x, p[2].y - p[0].y, p[2].z - p[0].z};
  return (v3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
void conjugates(v4 *R d, const v4 *R s, size_t n) {
  EACH (i, n)
    d[i] = (v4){-s[i].x, -s[i].y, -s[i].z, s[i].w};
}
void scale3(v3 *R d, const v3 *R s, const float *R k, size_t n) {
  EACH (i, n)
    d[i] = (v3){s[i].x * k[i], s[i].y * k[i], s[i].z * k[i]};
}
void to_soa(float *R x, float *R y, float *R z, const v3 *R s, size_t n) {
  EACH (i, n) {
    x[i] = s[i].x;
    y[i] = s[i].y;
    z[i] = s[i].z;
  }
}
void to_aos(v4 *R d, const float *R x, const float *R y, const float *R z, size_t n) {
  EACH (i, n)
    d[i] = (v4){x[i], y[i], z[i], 1};
}
void segment_lengths(float *R d, const v2 *R p, size_t n) {
  EACH (i, n) {
    float x = p[i + 1].x - p[i].x, y = p[i + 1].y - p[i].y;
    d[i] = x * x + y * y;
  }
}
void cross2(float *R d, const v2 *R a, const v2 *R b, size_t n) {
  EACH (i, n)
    d[i] = a[i].x * b[i].y - a[i].y * b[i].x;
}
void lerp3(d3 *R d, const d3 *R a, const d3 *R b, double t, size_t n) {
  EACH (i, n)
    d[i] = (d3){a[i].x + t * (b[i].x - a[i].x), a[i].y + t * (b[i].y - a[i].y), a[i].z + t * (b[i].z - a[i].z)};
}
void inside_box(u8 *R d, const v2 *R p, float a, float b, size_t n) {
  EACH (i, n)
    d[i] = (p[i].x > a) & (p[i].y < b);
}
void quarter_round(u32 *R s) {
  EACH (r, 4) {
    EACH (i, 4) {
      s[i] += s[4 + (i + r) % 4];
      u32 x = s[12 + (i + 3 * r) % 4] ^ s[i];
      s[12 + (i + 3 * r) % 4] = x << 16 | x >> 16;
      s[8 + (i + 2 * r) % 4] += s[12 + (i + 3 * r) % 4];
      x = s[4 + (i + r) % 4] ^ s[8 + (i + 2 * r) % 4];
      s[4 + (i + r) % 4] = x << 12 | x >> 20;
    }
  }
}
void wide_products(u64 *R d, const u32 *R s, size_t n) {
  EACH (i, n)
    d[i] = (u64)s[2 * i] * s[2 * i + 1];
}
void int8_dots(i32 *R d, const i8 *R a, const i8 *R b, size_t n) {
  EACH (i, n)
    d[i] += a[2 * i] * b[2 * i] + a[2 * i + 1] * b[2 * i + 1];
}
void depth_to_space(i8 *R d, i8 *R e, const i8 *R s, size_t n) {
  EACH (i, n) {
    d[2 * i] = s[4 * i];
    d[2 * i + 1] = s[4 * i + 1];
    e[2 * i] = s[4 * i + 2];
    e[2 * i + 1] = s[4 * i + 3];
  }
}
void histogram_bins(u16 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    d[i] = (s[3 * i] >> 3) << 10 | (s[3 * i + 1] >> 3) << 5 | s[3 * i + 2] >> 3;
}
