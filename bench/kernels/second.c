// More kernels: pixel formats, filters, byte codecs, radio samples and geometry.

#include "common.h"

void uyvy_to_luma(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    d[i] = s[2 * i + 1];
}
void split_uv(u8 *R u, u8 *R v, const u8 *R s, size_t n) {
  EACH (i, n) {
    u[i] = s[2 * i];
    v[i] = s[2 * i + 1];
  }
}
void split4(u8 *R r, u8 *R g, u8 *R b, u8 *R a, const u8 *R s, size_t n) {
  EACH (i, n) {
    r[i] = s[4 * i];
    g[i] = s[4 * i + 1];
    b[i] = s[4 * i + 2];
    a[i] = s[4 * i + 3];
  }
}
void rgba_to_565(u16 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    d[i] = (s[4 * i] >> 3) << 11 | (s[4 * i + 1] >> 2) << 5 | s[4 * i + 2] >> 3;
}
void rgba_to_uv(u8 *R u, u8 *R v, const u8 *R s, size_t n) {
  EACH (i, n) {
    int r = s[4 * i], g = s[4 * i + 1], b = s[4 * i + 2];
    u[i] = (112 * b - 74 * g - 38 * r + 0x8080) >> 8;
    v[i] = (112 * r - 94 * g - 18 * b + 0x8080) >> 8;
  }
}
void sepia(u8 *R p, size_t n) {
  EACH (i, n) {
    int r = p[4 * i], g = p[4 * i + 1], b = p[4 * i + 2];
    p[4 * i] = sat8((50 * r + 98 * g + 24 * b) >> 7);
    p[4 * i + 1] = sat8((45 * r + 88 * g + 22 * b) >> 7);
    p[4 * i + 2] = (35 * r + 68 * g + 17 * b) >> 7;
  }
}
void tint(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n) {
    d[4 * i] = s[4 * i] * 200 >> 8;
    d[4 * i + 1] = s[4 * i + 1] * 180 >> 8;
    d[4 * i + 2] = s[4 * i + 2] * 90 >> 8;
    d[4 * i + 3] = s[4 * i + 3];
  }
}
void brightest(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    d[i] = hi(s[4 * i], hi(s[4 * i + 1], s[4 * i + 2]));
}
void chroma_key(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    d[i] = s[4 * i + 1] > s[4 * i] + s[4 * i + 2] ? 0 : 255;
}
void gray_alpha(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    d[i] = (s[2 * i] * s[2 * i + 1] + 255) >> 8;
}
void to_ycocg(i16 *R y, i16 *R co, i16 *R cg, const u8 *R s, size_t n) {
  EACH (i, n) {
    int o = s[4 * i] - s[4 * i + 2], t = s[4 * i + 2] + (o >> 1), g = s[4 * i + 1] - t;
    y[i] = t + (g >> 1);
    co[i] = o;
    cg[i] = g;
  }
}
void planes_to_rgba(u8 *R d, const u8 *R y, const u8 *R u, const u8 *R v, size_t n) {
  EACH (i, n) {
    int l = y[i] * 64, p = u[i] - 128, q = v[i] - 128;
    d[4 * i] = sat8((l + 90 * q) >> 6);
    d[4 * i + 1] = sat8((l - 22 * p - 46 * q) >> 6);
    d[4 * i + 2] = sat8((l + 113 * p) >> 6);
    d[4 * i + 3] = 255;
  }
}
void quarter_row(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    d[i] = (s[4 * i] + s[4 * i + 1] + s[4 * i + 2] + s[4 * i + 3] + 2) >> 2;
}
void max_pool(i8 *R d, const i8 *R a, const i8 *R b, size_t n) {
  EACH (i, n)
    d[i] = hi(hi(a[2 * i], a[2 * i + 1]), hi(b[2 * i], b[2 * i + 1]));
}
void halve_words(u16 *R d, const u16 *R a, const u16 *R b, size_t n) {
  EACH (i, n)
    d[i] = (a[2 * i] + a[2 * i + 1] + b[2 * i] + b[2 * i + 1] + 2) >> 2;
}
void pyramid_row(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    d[i] = (s[2 * i] + 4 * s[2 * i + 1] + 6 * s[2 * i + 2] + 4 * s[2 * i + 3] + s[2 * i + 4] + 8) >> 4;
}
void sharpen(u8 *R d, const u8 *R a, const u8 *R b, const u8 *R c, size_t n) {
  EACH (i, n)
    d[i] = sat8(5 * b[i + 1] - b[i] - b[i + 2] - a[i + 1] - c[i + 1]);
}
void paeth(u8 *R d, const u8 *R s, const u8 *R up, size_t n) {
  EACH (i, n) {
    int a = s[i], b = up[i + 1], c = up[i], pa = iabs(b - c), pb = iabs(a - c), pc = iabs(a + b - 2 * c);
    d[i] = s[i + 1] - (pa <= pb && pa <= pc ? a : pb <= pc ? b : c);
  }
}
void deblock(u8 *R p, u8 *R q, const u8 *R a, const u8 *R b, size_t n) {
  EACH (i, n) {
    int e = hi(-12, lo(12, (4 * (q[i] - p[i]) + a[i] - b[i] + 4) >> 3)), x = p[i], y = q[i];
    p[i] = sat8(x + e);
    q[i] = sat8(y - e);
  }
}
void six_taps(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    d[i] = sat8((s[i] - 5 * s[i + 1] + 20 * s[i + 2] + 20 * s[i + 3] - 5 * s[i + 4] + s[i + 5] + 16) >> 5);
}
void add_residual(u8 *R d, const u8 *R p, const i8 *R e, size_t n) {
  EACH (i, n)
    d[i] = sat8(p[i] + 2 * e[i]);
}
void motion_mask(u8 *R d, const u8 *R a, const u8 *R b, const u8 *R c, size_t n) {
  EACH (i, n)
    d[i] = iabs(a[i] - b[i]) + iabs(b[i] - c[i]) > 40 ? 255 : 0;
}
void gradient_pairs(i16 *R d, const u8 *R a, const u8 *R b, size_t n) {
  EACH (i, n) {
    d[2 * i] = a[i + 1] - a[i];
    d[2 * i + 1] = b[i] - a[i];
  }
}
void load_be16(u16 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    d[i] = s[2 * i] << 8 | s[2 * i + 1];
}
void store_be16(u8 *R d, const u16 *R s, size_t n) {
  EACH (i, n) {
    d[2 * i] = s[i] >> 8;
    d[2 * i + 1] = s[i];
  }
}
void store_le32(u8 *R d, const u32 *R s, u32 key, size_t n) {
  EACH (i, n) {
    u32 x = s[i] ^ key;
    d[4 * i] = x;
    d[4 * i + 1] = x >> 8;
    d[4 * i + 2] = x >> 16;
    d[4 * i + 3] = x >> 24;
  }
}
void pcm32_to_24(u8 *R d, const i32 *R s, size_t n) {
  EACH (i, n) {
    d[3 * i] = s[i] >> 8;
    d[3 * i + 1] = s[i] >> 16;
    d[3 * i + 2] = s[i] >> 24;
  }
}
void from_hex(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n) {
    u8 h = s[2 * i], l = s[2 * i + 1];
    d[i] = ((h & 15) + (h >> 6) * 9) << 4 | ((l & 15) + (l >> 6) * 9);
  }
}
void sextets(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n) {
    u32 x = s[3 * i] << 16 | s[3 * i + 1] << 8 | s[3 * i + 2];
    d[4 * i] = x >> 18;
    d[4 * i + 1] = x >> 12 & 63;
    d[4 * i + 2] = x >> 6 & 63;
    d[4 * i + 3] = x & 63;
  }
}
void pack_crumbs(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    d[i] = (s[4 * i] & 3) | (s[4 * i + 1] & 3) << 2 | (s[4 * i + 2] & 3) << 4 | s[4 * i + 3] << 6;
}
void four_digits(u16 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    d[i] = (s[4 * i] - 48) * 1000 + (s[4 * i + 1] - 48) * 100 + (s[4 * i + 2] - 48) * 10 + s[4 * i + 3] - 48;
}
u32 checksum16(const u8 *s, size_t n) {
  u32 t = 0;
  EACH (i, n)
    t += s[2 * i] << 8 | s[2 * i + 1];
  return t;
}
u32 alpha_total(const u8 *s, size_t n) {
  u32 t = 0;
  EACH (i, n)
    t += s[4 * i + 3];
  return t;
}
void iq_power(i32 *R d, const i16 *R s, size_t n) {
  EACH (i, n)
    d[i] = s[2 * i] * s[2 * i] + s[2 * i + 1] * s[2 * i + 1];
}
void iq_to_float(float *R re, float *R im, const i16 *R s, size_t n) {
  EACH (i, n) {
    re[i] = s[2 * i] * (1.f / 32768);
    im[i] = s[2 * i + 1] * (1.f / 32768);
  }
}
void iq_bytes_power(u16 *R d, const i8 *R s, size_t n) {
  EACH (i, n)
    d[i] = s[2 * i] * s[2 * i] + s[2 * i + 1] * s[2 * i + 1];
}
void balance(i16 *R d, const i16 *R s, i16 l, i16 r, size_t n) {
  EACH (i, n) {
    d[2 * i] = s[2 * i] * l >> 15;
    d[2 * i + 1] = s[2 * i + 1] * r >> 15;
  }
}
void mid_side_pcm(i16 *R d, const i16 *R s, size_t n) {
  EACH (i, n) {
    d[2 * i] = (s[2 * i] + s[2 * i + 1]) >> 1;
    d[2 * i + 1] = (s[2 * i] - s[2 * i + 1]) >> 1;
  }
}
void quad_to_mono(i16 *R d, const i16 *R s, size_t n) {
  EACH (i, n)
    d[i] = (s[4 * i] + s[4 * i + 1] + s[4 * i + 2] + s[4 * i + 3]) >> 2;
}
void dot4(i32 *R d, const u8 *R a, const i8 *R b, size_t n) {
  EACH (i, n)
    d[i] +=
        a[4 * i] * b[4 * i] + a[4 * i + 1] * b[4 * i + 1] + a[4 * i + 2] * b[4 * i + 2] + a[4 * i + 3] * b[4 * i + 3];
}
void lift53(i16 *R h, const i16 *R s, size_t n) {
  EACH (i, n)
    h[i] = s[2 * i + 1] - ((s[2 * i] + s[2 * i + 2]) >> 1);
}
void conjugate_product(float *R d, const float *R a, const float *R b, size_t n) {
  EACH (i, n) {
    d[2 * i] = a[2 * i] * b[2 * i] + a[2 * i + 1] * b[2 * i + 1];
    d[2 * i + 1] = a[2 * i + 1] * b[2 * i] - a[2 * i] * b[2 * i + 1];
  }
}
void complex_scale(float *R d, const float *R a, const float *R g, size_t n) {
  EACH (i, n) {
    d[2 * i] = a[2 * i] * g[i];
    d[2 * i + 1] = a[2 * i + 1] * g[i];
  }
}
void complex_double(double *R d, const double *R a, const double *R b, size_t n) {
  EACH (i, n) {
    d[2 * i] = a[2 * i] * b[2 * i] - a[2 * i + 1] * b[2 * i + 1];
    d[2 * i + 1] = a[2 * i] * b[2 * i + 1] + a[2 * i + 1] * b[2 * i];
  }
}
void radix4(float *R d, const float *R s, size_t n) {
  EACH (i, n) {
    float a = s[4 * i] + s[4 * i + 2], b = s[4 * i] - s[4 * i + 2], c = s[4 * i + 1] + s[4 * i + 3],
          e = s[4 * i + 1] - s[4 * i + 3];
    d[4 * i] = a + c;
    d[4 * i + 1] = b - e;
    d[4 * i + 2] = a - c;
    d[4 * i + 3] = b + e;
  }
}
void cross_feed(float *R d, const float *R s, float g, size_t n) {
  EACH (i, n) {
    d[2 * i] = s[2 * i] + g * s[2 * i + 1];
    d[2 * i + 1] = s[2 * i + 1] + g * s[2 * i];
  }
}
void upsample(float *R d, const float *R s, size_t n) {
  EACH (i, n) {
    d[2 * i] = s[i];
    d[2 * i + 1] = .5f * (s[i] + s[i + 1]);
  }
}
void reverse_mix(float *R d, const float *R a, const float *R b, float g, size_t n) {
  EACH (i, n)
    d[i] = a[n - 1 - i] * g + b[n - 1 - i];
}

void lengths3(float *R d, const v3 *R p, size_t n) {
  EACH (i, n)
    d[i] = p[i].x * p[i].x + p[i].y * p[i].y + p[i].z * p[i].z;
}
void dots4(float *R d, const v4 *R a, const v4 *R b, size_t n) {
  EACH (i, n)
    d[i] = a[i].x * b[i].x + a[i].y * b[i].y + a[i].z * b[i].z + a[i].w * b[i].w;
}
void reflect(v3 *R d, const v3 *R v, const v3 *R m, size_t n) {
  EACH (i, n) {
    float k = 2 * (v[i].x * m[i].x + v[i].y * m[i].y + v[i].z * m[i].z);
    d[i] = (v3){v[i].x - k * m[i].x, v[i].y - k * m[i].y, v[i].z - k * m[i].z};
  }
}
void box_areas(float *R d, const v4 *R b, size_t n) {
  EACH (i, n)
    d[i] = (b[i].z - b[i].x) * (b[i].w - b[i].y);
}
void box_centres(v2 *R d, const v4 *R b, size_t n) {
  EACH (i, n)
    d[i] = (v2){.5f * (b[i].x + b[i].z), .5f * (b[i].y + b[i].w)};
}
void fade_colours(v4 *R d, const v4 *R s, size_t n) {
  EACH (i, n)
    d[i] = (v4){s[i].x * s[i].w, s[i].y * s[i].w, s[i].z * s[i].w, s[i].w};
}
void affine_points(v2 *R d, const v2 *R s, const float *R m, size_t n) {
  EACH (i, n)
    d[i] = (v2){m[0] * s[i].x + m[1] * s[i].y + m[2], m[3] * s[i].x + m[4] * s[i].y + m[5]};
}
void colours_to_bytes(u8 *R d, const v4 *R s, size_t n) {
  EACH (i, n) {
    d[4 * i] = sat8(s[i].z * 80);
    d[4 * i + 1] = sat8(s[i].y * 80);
    d[4 * i + 2] = sat8(s[i].x * 80);
    d[4 * i + 3] = sat8(s[i].w * 80);
  }
}
void transpose_bytes(u8 *R d, const u8 *R s) {
  EACH (y, 8)
    EACH (x, 8)
      d[8 * x + y] = s[8 * y + x];
}
void transpose4d(double *R d, const double *R s) {
  EACH (y, 4)
    EACH (x, 4)
      d[4 * x + y] = s[4 * y + x];
}
void zigzag4x4(i16 *R d, const i16 *R s) {
  static const u8 at[16] = {0, 1, 4, 8, 5, 2, 3, 6, 9, 12, 13, 10, 7, 11, 14, 15};
  EACH (i, 16)
    d[i] = s[at[i]];
}
