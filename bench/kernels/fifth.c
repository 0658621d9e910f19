// Sensors, records, codes and grids, several of them in place or in wide lanes.

#include "common.h"

void bayer_green(u8 *R d, const u8 *R a, const u8 *R b, size_t n) {
  EACH (i, n)
    d[i] = (a[2 * i + 1] + b[2 * i] + 1) >> 1;
}
void white_balance(u16 *R p, size_t n) {
  EACH (i, n) {
    p[2 * i] = lo(p[2 * i] * 300 >> 8, 4095);
    p[2 * i + 1] = lo(p[2 * i + 1] * 410 >> 8, 4095);
  }
}
void unpack10(u16 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    EACH (c, 4)
      d[4 * i + c] = s[5 * i + c] << 2 | (s[5 * i + 4] >> 2 * c & 3);
}
void pack12(u8 *R d, const u16 *R s, size_t n) {
  EACH (i, n) {
    d[3 * i] = s[2 * i];
    d[3 * i + 1] = (s[2 * i] >> 8 & 15) | s[2 * i + 1] << 4;
    d[3 * i + 2] = s[2 * i + 1] >> 4;
  }
}
void swap_red_blue(u8 *R p, size_t n) {
  EACH (i, n) {
    u8 red = p[4 * i];
    p[4 * i] = p[4 * i + 2];
    p[4 * i + 2] = red;
  }
}
void rgb48_to_rgb(u8 *R d, const u16 *R s, size_t n) {
  EACH (i, n) {
    d[3 * i] = s[3 * i + 2] >> 8;
    d[3 * i + 1] = s[3 * i + 1] >> 8;
    d[3 * i + 2] = s[3 * i] >> 8;
  }
}
void saturation(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n) {
    int r = s[3 * i], g = s[3 * i + 1], b = s[3 * i + 2];
    d[i] = hi(r, hi(g, b)) - lo(r, lo(g, b));
  }
}
void multiply_layers(u8 *R d, const u8 *R a, const u8 *R b, size_t n) {
  EACH (i, n) {
    EACH (c, 3)
      d[4 * i + c] = a[4 * i + c] * b[4 * i + c] >> 8;
    d[4 * i + 3] = a[4 * i + 3];
  }
}
void stretch_3_to_4(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n) {
    d[4 * i] = s[3 * i];
    d[4 * i + 1] = (s[3 * i] + 3 * s[3 * i + 1] + 2) >> 2;
    d[4 * i + 2] = (s[3 * i + 1] + s[3 * i + 2] + 1) >> 1;
    d[4 * i + 3] = s[3 * i + 2];
  }
}
void mirror_words(u16 *R d, const u16 *R s, size_t n) {
  EACH (i, n)
    d[i] = (s[n - i] + s[n - 1 - i]) >> 1;
}
u32 count_opaque(const u8 *R s, size_t n) {
  u32 count = 0;
  EACH (i, n)
    count += s[4 * i + 3] == 255;
  return count;
}
u32 luma_error(const u8 *R a, const u8 *R b, size_t n) {
  u32 sum = 0;
  EACH (i, n)
    sum += iabs(a[2 * i] - b[2 * i]);
  return sum;
}
i64 left_energy(const i16 *R s, size_t n) {
  i64 sum = 0;
  EACH (i, n)
    sum += s[2 * i] * s[2 * i];
  return sum;
}
void mono_to_quad(i16 *R d, const i16 *R s, size_t n) {
  EACH (i, n) {
    d[4 * i] = d[4 * i + 1] = s[i];
    d[4 * i + 2] = d[4 * i + 3] = s[i] >> 1;
  }
}
void planar_to_pcm(i16 *R d, const float *R l, const float *R r, size_t n) {
  EACH (i, n) {
    d[2 * i] = sat16((int)(l[i] * 20000));
    d[2 * i + 1] = sat16((int)(r[i] * 20000));
  }
}
void stereo_width(float *R p, size_t n) {
  EACH (i, n) {
    float l = p[2 * i], r = p[2 * i + 1];
    p[2 * i] = 0.75f * l + 0.25f * r;
    p[2 * i + 1] = 0.25f * l + 0.75f * r;
  }
}
void iq_discriminate(i32 *R d, const i16 *R s, size_t n) {
  EACH (i, n)
    d[i] = (s[2 * i] * s[2 * i + 3] >> 1) - (s[2 * i + 1] * s[2 * i + 2] >> 1);
}
void soft_bits(i8 *R d, const i16 *R s, size_t n) {
  EACH (i, n) {
    d[4 * i] = s[2 * i] >> 8;
    d[4 * i + 1] = s[2 * i + 1] >> 8;
    d[4 * i + 2] = 64 - (iabs(s[2 * i]) >> 8);
    d[4 * i + 3] = 64 - (iabs(s[2 * i + 1]) >> 8);
  }
}
void add_compare_select(u16 *R d, const u16 *R s, const u16 *R cost, size_t n) {
  EACH (i, n) {
    u16 a = s[2 * i] + cost[i], b = s[2 * i + 1] - cost[i];
    d[i] = a < b ? a : b;
  }
}
void to_decimal_pairs(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n) {
    d[2 * i] = '0' + s[i] / 10;
    d[2 * i + 1] = '0' + s[i] % 10;
  }
}
void utf16le_to_ascii(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    d[i] = s[2 * i + 1] || s[2 * i] > 127 ? '?' : s[2 * i];
}
void parity_of_four(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    d[i] = s[4 * i] ^ s[4 * i + 1] ^ s[4 * i + 2] ^ s[4 * i + 3];
}
void bits_to_bytes(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    EACH (b, 8)
      d[8 * i + b] = s[i] >> b & 1;
}
void bytes_to_bits(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n) {
    u8 bits = 0;
    EACH (b, 8)
      bits |= (s[8 * i + b] & 1) << b;
    d[i] = bits;
  }
}
void join_halves(u64 *R d, const u32 *R s, size_t n) {
  EACH (i, n)
    d[i] = (u64)s[2 * i] << 32 | s[2 * i + 1];
}
void span_lengths(u32 *R d, const u32 *R s, size_t n) {
  EACH (i, n)
    d[i] = s[2 * i + 1] - s[2 * i];
}
u64 order_value(const u32 *R s, size_t n) {
  u64 sum = 0;
  EACH (i, n)
    sum += (u64)s[4 * i + 1] * s[4 * i + 2];
  return sum;
}
void quad_indices(u16 *R d, const u16 *R s, size_t n) {
  EACH (i, n) {
    d[6 * i] = d[6 * i + 3] = s[4 * i];
    d[6 * i + 1] = s[4 * i + 1];
    d[6 * i + 2] = d[6 * i + 4] = s[4 * i + 2];
    d[6 * i + 5] = s[4 * i + 3];
  }
}
void flip_winding(u32 *R d, const u32 *R s, size_t n) {
  EACH (i, n) {
    d[3 * i] = s[3 * i];
    d[3 * i + 1] = s[3 * i + 2];
    d[3 * i + 2] = s[3 * i + 1];
  }
}
void unpack_normals(v4 *R d, const i8 *R s, size_t n) {
  EACH (i, n)
    d[i] = (v4){s[4 * i] * 0.0078f, s[4 * i + 1] * 0.0078f, s[4 * i + 2] * 0.0078f, 0};
}
void perpendiculars(v2 *R d, const v2 *R s, size_t n) {
  EACH (i, n)
    d[i] = (v2){s[i].y - s[i + 1].y, s[i + 1].x - s[i].x};
}
void narrow_points(v3 *R d, const d3 *R s, size_t n) {
  EACH (i, n)
    d[i] = (v3){(float)s[i].x, (float)s[i].z, (float)-s[i].y};
}
void prolong_grid(double *R d, const double *R s, size_t n) {
  EACH (i, n) {
    d[2 * i] += s[i];
    d[2 * i + 1] += 0.5 * (s[i] + s[i + 1]);
  }
}
void relax_red(float *R p, const float *R up, const float *R down, size_t n) {
  EACH (i, n)
    p[2 * i + 1] = 0.25f * (p[2 * i] + p[2 * i + 2] + up[2 * i + 1] + down[2 * i + 1]);
}
void nibble_weights(i32 *R d, const u8 *R w, const i8 *R x, size_t n) {
  EACH (i, n)
    d[i] += ((w[i] & 15) - 8) * x[2 * i] + ((w[i] >> 4) - 8) * x[2 * i + 1];
}
void pool_of_three(i8 *R d, const i8 *R s, size_t n) {
  EACH (i, n)
    d[i] = (i8)hi(s[2 * i], hi(s[2 * i + 1], s[2 * i + 2]));
}
