// Kernels of other fields: quantized networks, text, ciphers, textures, audio and physics.

#include "common.h"

void dequantize4(float *R d, const u8 *R s, float scale, size_t n) {
  EACH (i, n) {
    d[2 * i] = ((s[i] & 15) - 8) * scale;
    d[2 * i + 1] = ((s[i] >> 4) - 8) * scale;
  }
}
void rotate_pairs(float *R x, const float *R c, const float *R s, size_t n) {
  EACH (i, n) {
    float a = x[2 * i], b = x[2 * i + 1];
    x[2 * i] = a * c[i] - b * s[i];
    x[2 * i + 1] = a * s[i] + b * c[i];
  }
}
void gated(float *R d, const float *R s, size_t n) {
  EACH (i, n)
    d[i] = s[2 * i] * (s[2 * i + 1] > 2 ? s[2 * i + 1] : 0.1f);
}
void to_bfloat(u16 *R d, const u32 *R s, size_t n) {
  EACH (i, n)
    d[i] = (s[i] + 0x7fff + (s[i] >> 16 & 1)) >> 16;
}
void average_pool(i8 *R d, const i8 *R top, const i8 *R low, size_t n) {
  EACH (i, n)
    d[i] = (top[2 * i] + top[2 * i + 1] + low[2 * i] + low[2 * i + 1] + 2) >> 2;
}
void stride2_taps(float *R d, const float *R s, const float *R w, size_t n) {
  EACH (i, n)
    d[i] = s[2 * i] * w[0] + s[2 * i + 1] * w[1] + s[2 * i + 2] * w[2];
}
void grouped_dot(i32 *R d, const u8 *R a, const i8 *R b, size_t n) {
  EACH (i, n)
    d[i] +=
        a[4 * i] * b[4 * i] + a[4 * i + 1] * b[4 * i + 1] + a[4 * i + 2] * b[4 * i + 2] + a[4 * i + 3] * b[4 * i + 3];
}
void latin1_to_utf16be(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n) {
    d[2 * i] = 0;
    d[2 * i + 1] = s[i];
  }
}
u32 line_ends(const u8 *R s, size_t n) {
  u32 count = 0;
  EACH (i, n)
    count += s[i] == '\r' && s[i + 1] == '\n';
  return count;
}
void from_sextets(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n) {
    u32 w = (s[4 * i] & 63) << 18 | (s[4 * i + 1] & 63) << 12 | (s[4 * i + 2] & 63) << 6 | (s[4 * i + 3] & 63);
    d[3 * i] = w >> 16;
    d[3 * i + 1] = w >> 8;
    d[3 * i + 2] = w;
  }
}
void load_be32(u32 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    d[i] = (u32)s[4 * i] << 24 | s[4 * i + 1] << 16 | s[4 * i + 2] << 8 | s[4 * i + 3];
}
void speck_round(u32 *R block, u32 key, size_t n) {
  EACH (i, n) {
    u32 x = block[2 * i], y = block[2 * i + 1];
    x = ((x >> 8 | x << 24) + y) ^ key;
    block[2 * i] = x;
    block[2 * i + 1] = (y << 3 | y >> 29) ^ x;
  }
}
u64 pair_hash(const u32 *R s, const u32 *R k, size_t n) {
  u64 sum = 0;
  EACH (i, n)
    sum += (u64)(s[2 * i] + k[2 * i]) * (s[2 * i + 1] + k[2 * i + 1]);
  return sum;
}
void mix_columns(u8 *R p, size_t n) {
  EACH (i, n) {
    u8 a = p[4 * i], b = p[4 * i + 1], c = p[4 * i + 2], e = p[4 * i + 3], all = a ^ b ^ c ^ e;
    p[4 * i] = a ^ all ^ (a ^ b) << 1;
    p[4 * i + 1] = b ^ all ^ (b ^ c) << 1;
    p[4 * i + 2] = c ^ all ^ (c ^ e) << 1;
    p[4 * i + 3] = e ^ all ^ (e ^ a) << 1;
  }
}
void byte_planes(u8 *R d, const u16 *R s, size_t n) {
  EACH (i, n) {
    d[i] = s[i];
    d[n + i] = s[i] >> 8;
  }
}
void rgba4444_to_rgba(u8 *R d, const u16 *R s, size_t n) {
  EACH (i, n)
    EACH (k, 4)
      d[4 * i + k] = (s[i] >> 4 * k & 15) * 17;
}
void subtract_green(u8 *R p, size_t n) {
  EACH (i, n) {
    p[4 * i] -= p[4 * i + 1];
    p[4 * i + 2] -= p[4 * i + 1];
  }
}
void cmyk_to_rgb(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    EACH (k, 3)
      d[3 * i + k] = (255 - s[4 * i + k]) * (255 - s[4 * i + 3]) >> 8;
}
void nv12_average(u8 *R uv, const u8 *R yuyv, const u8 *R below, size_t n) {
  EACH (i, n) {
    uv[2 * i] = (yuyv[4 * i + 1] + below[4 * i + 1] + 1) >> 1;
    uv[2 * i + 1] = (yuyv[4 * i + 3] + below[4 * i + 3] + 1) >> 1;
  }
}
void pack_1010102(u32 *R d, const u16 *R s, size_t n) {
  EACH (i, n)
    d[i] = s[4 * i] >> 6 | (s[4 * i + 1] >> 6) << 10 | (s[4 * i + 2] >> 6) << 20 | (u32)(s[4 * i + 3] >> 14) << 30;
}
u32 colour_distance(const u8 *R a, const u8 *R b, size_t n) {
  u32 sum = 0;
  EACH (i, n)
    sum += 2 * iabs(a[3 * i] - b[3 * i]) + 4 * iabs(a[3 * i + 1] - b[3 * i + 1]) + iabs(a[3 * i + 2] - b[3 * i + 2]);
  return sum;
}
void swap_channels(i16 *R p, size_t n) {
  EACH (i, n) {
    i16 left = p[2 * i];
    p[2 * i] = p[2 * i + 1];
    p[2 * i + 1] = left;
  }
}
void stereo_peaks(i32 *R peaks, const i16 *R s, size_t n) {
  int left = 0, right = 0;
  EACH (i, n) {
    left = hi(left, iabs(s[2 * i]));
    right = hi(right, iabs(s[2 * i + 1]));
  }
  peaks[0] = left;
  peaks[1] = right;
}
void stereo_fade(i16 *R d, const i16 *R s, const i16 *R gain, size_t n) {
  EACH (i, n) {
    d[2 * i] = s[2 * i] * gain[i] >> 15;
    d[2 * i + 1] = s[2 * i + 1] * gain[i] >> 15;
  }
}
void overlap_add(float *R d, const float *R a, const float *R b, const float *R w, size_t n) {
  EACH (i, n)
    d[i] = a[i] * w[i] + b[n - 1 - i] * w[n - 1 - i];
}
void interval_sum(double *R d, const double *R a, const double *R b, size_t n) {
  EACH (i, n) {
    d[2 * i] = a[2 * i] - b[2 * i + 1];
    d[2 * i + 1] = a[2 * i + 1] - b[2 * i];
  }
}
void determinants(float *R d, const v4 *R m, size_t n) {
  EACH (i, n)
    d[i] = m[i].x * m[i].w - m[i].y * m[i].z;
}
void spheres_touch(u8 *R d, const v4 *R s, v4 ball, size_t n) {
  EACH (i, n) {
    float x = s[i].x - ball.x, y = s[i].y - ball.y, z = s[i].z - ball.z, r = s[i].w + ball.w;
    d[i] = x * x + y * y + z * z < r * r;
  }
}
void spring_forces(v2 *R f, const v2 *R p, float k, size_t n) {
  EACH (i, n) {
    f[i].x = k * (p[i].x - 2 * p[i + 1].x + p[i + 2].x);
    f[i].y = k * (p[i].y - 2 * p[i + 1].y + p[i + 2].y);
  }
}
void restrict_grid(double *R coarse, const double *R fine, size_t n) {
  EACH (i, n)
    coarse[i] = 0.25 * fine[2 * i] + 0.5 * fine[2 * i + 1] + 0.25 * fine[2 * i + 2];
}
void sort_pairs(i32 *R p, size_t n) {
  EACH (i, n) {
    i32 a = p[2 * i], b = p[2 * i + 1];
    p[2 * i] = lo(a, b);
    p[2 * i + 1] = hi(a, b);
  }
}
void tile_index(u32 *R d, const u16 *R xy, size_t n) {
  EACH (i, n)
    d[i] = (xy[2 * i + 1] >> 4) * 256 + (xy[2 * i] >> 4);
}
