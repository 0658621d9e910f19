// Video blocks, pixel formats, samples and small geometry, with and without loops.

#include "common.h"

void bgra_to_rgb(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    EACH (c, 3)
      d[3 * i + c] = s[4 * i + 2 - c];
}
void argb_to_rgba(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    EACH (c, 4)
      d[4 * i + c] = s[4 * i + (c + 1) % 4];
}
void bgr_to_opaque(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n) {
    EACH (c, 3)
      d[4 * i + c] = s[3 * i + 2 - c];
    d[4 * i + 3] = 255;
  }
}
void invert_colours(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n) {
    EACH (c, 3)
      d[4 * i + c] = 255 - s[4 * i + c];
    d[4 * i + 3] = s[4 * i + 3];
  }
}
void blend_by_alpha(u8 *R d, const u8 *R a, const u8 *R b, size_t n) {
  EACH (i, n) {
    unsigned w = a[4 * i + 3];
    EACH (c, 4)
      d[4 * i + c] = (a[4 * i + c] * w + b[4 * i + c] * (255 - w)) >> 8;
  }
}
void rgb555_to_rgba(u8 *R d, const u16 *R s, size_t n) {
  EACH (i, n) {
    unsigned p = s[i];
    d[4 * i] = (p >> 10 & 31) << 3;
    d[4 * i + 1] = (p >> 5 & 31) << 3;
    d[4 * i + 2] = (p & 31) << 3;
    d[4 * i + 3] = p >> 15 ? 255 : 0;
  }
}
void pack_yuyv(u8 *R d, const u8 *R y, const u8 *R u, const u8 *R v, size_t n) {
  EACH (i, n) {
    d[4 * i] = y[2 * i];
    d[4 * i + 1] = u[i];
    d[4 * i + 2] = y[2 * i + 1];
    d[4 * i + 3] = v[i];
  }
}
void halve_rgb(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    EACH (c, 3)
      d[3 * i + c] = (s[6 * i + c] + s[6 * i + 3 + c] + 1) >> 1;
}
void halve_uv(u8 *R d, const u8 *R a, const u8 *R b, size_t n) {
  EACH (i, n)
    EACH (c, 2)
      d[2 * i + c] = (a[4 * i + c] + a[4 * i + 2 + c] + b[4 * i + c] + b[4 * i + 2 + c] + 2) >> 2;
}
void double_pixels(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    EACH (c, 4)
      d[8 * i + c] = d[8 * i + 4 + c] = s[4 * i + c];
}
void third_of_row(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    d[i] = (s[3 * i] + 2 * s[3 * i + 1] + s[3 * i + 2] + 2) >> 2;
}
void erode_row(u8 *R d, const u8 *R a, const u8 *R b, size_t n) {
  EACH (i, n)
    d[i] = lo(lo(lo(a[i], a[i + 1]), a[i + 2]), lo(b[i], b[i + 2]));
}
void laplace_row(u8 *R d, const u8 *R a, const u8 *R b, const u8 *R c, size_t n) {
  EACH (i, n)
    d[i] = sat8(iabs(4 * b[i + 1] - b[i] - b[i + 2] - a[i + 1] - c[i + 1]));
}
void words_to_gray(u16 *R d, const u16 *R s, size_t n) {
  EACH (i, n)
    d[i] = (s[4 * i] + 2 * s[4 * i + 1] + s[4 * i + 2]) >> 2;
}
void pixels_to_float(float *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    EACH (c, 3)
      d[3 * i + c] = s[4 * i + c] * (1 / 255.f);
}
void surround_to_stereo(i16 *R d, const i16 *R s, size_t n) {
  EACH (i, n)
    EACH (c, 2)
      d[2 * i + c] = sat16(s[6 * i + c] + (s[6 * i + 2] + s[6 * i + 4 + c]) / 2);
}
void split_pcm(float *R l, float *R r, const i16 *R s, size_t n) {
  EACH (i, n) {
    l[i] = s[2 * i] / 32768.f;
    r[i] = s[2 * i + 1] / 32768.f;
  }
}
void widen_stereo(float *R p, float k, size_t n) {
  EACH (i, n) {
    float side = (p[2 * i] - p[2 * i + 1]) * k;
    p[2 * i] += side;
    p[2 * i + 1] -= side;
  }
}
void complex_divide(float *R d, const float *R a, const float *R b, size_t n) {
  EACH (i, n) {
    float x = a[2 * i], y = a[2 * i + 1], u = b[2 * i], v = b[2 * i + 1], m = u * u + v * v;
    d[2 * i] = (x * u + y * v) / m;
    d[2 * i + 1] = (y * u - x * v) / m;
  }
}
void times_i(i16 *R d, const i16 *R s, size_t n) {
  EACH (i, n) {
    d[2 * i] = -s[2 * i + 1];
    d[2 * i + 1] = s[2 * i];
  }
}
void unhaar(i16 *R d, const i16 *R l, const i16 *R h, size_t n) {
  EACH (i, n) {
    int e = l[i] - (h[i] >> 1);
    d[2 * i] = e;
    d[2 * i + 1] = e + h[i];
  }
}
void half_band(float *R d, const float *R s, size_t n) {
  EACH (i, n)
    d[i] = .5f * s[2 * i + 2] + .25f * (s[2 * i + 1] + s[2 * i + 3]);
}
void swap_words(u8 *R d, const u8 *R s, size_t n) {
  EACH (i, n)
    EACH (c, 8)
      d[8 * i + c] = s[8 * i + 7 - c];
}
void weigh_vertices(v4 *R d, const v4 *R s, size_t n) {
  EACH (i, n)
    d[i] = (v4){s[i].x * s[i].w, s[i].y * s[i].w, s[i].z * s[i].w, s[i].w};
}
void plane_distances(float *R d, const v3 *R p, v4 q, size_t n) {
  EACH (i, n)
    d[i] = p[i].x * q.x + p[i].y * q.y + p[i].z * q.z + q.w;
}
void midpoints(v2 *R d, const v2 *R p, size_t n) {
  EACH (i, n)
    d[i] = (v2){(p[2 * i].x + p[2 * i + 1].x) / 2, (p[2 * i].y + p[2 * i + 1].y) / 2};
}
void pad_vectors(v4 *R d, const v3 *R s, size_t n) {
  EACH (i, n)
    d[i] = (v4){s[i].x, s[i].y, s[i].z, 1};
}
void transpose4_words(i16 *R d, const i16 *R s) {
  EACH (y, 4)
    EACH (x, 4)
      d[4 * x + y] = s[4 * y + x];
}
void transpose8f(float *R d, const float *R s) {
  EACH (y, 8)
    EACH (x, 8)
      d[8 * x + y] = s[8 * y + x];
}
void turn_block(u8 *R d, const u8 *R s) {
  EACH (y, 8)
    EACH (x, 8)
      d[8 * x + 7 - y] = s[8 * y + x];
}
void predict_plane(u8 *R d, const u8 *R top, const u8 *R left) {
  EACH (y, 8)
    EACH (x, 8)
      d[8 * y + x] = sat8(top[x + 1] + left[y] - top[0]);
}
void inverse4x4(i16 *R d, const i16 *R s) {
  int t[16];
  EACH (y, 4) {
    int a = s[y] + s[8 + y], b = s[y] - s[8 + y], c = (s[4 + y] >> 1) - s[12 + y], e = s[4 + y] + (s[12 + y] >> 1);
    t[4 * y] = a + e;
    t[4 * y + 1] = b + c;
    t[4 * y + 2] = b - c;
    t[4 * y + 3] = a - e;
  }
  EACH (y, 4) {
    int a = t[y] + t[8 + y], b = t[y] - t[8 + y], c = (t[4 + y] >> 1) - t[12 + y], e = t[4 + y] + (t[12 + y] >> 1);
    d[4 * y] = (a + e + 32) >> 6;
    d[4 * y + 1] = (b + c + 32) >> 6;
    d[4 * y + 2] = (b - c + 32) >> 6;
    d[4 * y + 3] = (a - e + 32) >> 6;
  }
}
void apply4f(float *R d, const float *R m, const float *R v) {
  EACH (i, 4) {
    float s = 0;
    EACH (k, 4)
      s += m[4 * i + k] * v[k];
    d[i] = s;
  }
}
void outer3d(double *R d, const double *R a, const double *R b) {
  EACH (i, 3)
    EACH (j, 3)
      d[3 * i + j] = a[i] * b[j];
}
