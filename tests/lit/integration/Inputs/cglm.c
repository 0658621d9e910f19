#include "random.h"

#include <cglm/cglm.h>
#include <stdio.h>

static void fill(float *Numbers, int Count) {
  for (int I = 0; I < Count; ++I)
    Numbers[I] = (float)(nextRandom() % 2001) / 250 - 4;
}

static void print(const float *Numbers, int Count) {
  for (int I = 0; I < Count; ++I)
    printf("%a%c", Numbers[I], I + 1 < Count ? ' ' : '\n');
}

int main(void) {
  for (int Round = 0; Round < 200; ++Round) {
    mat4 A, B, Matrix;
    mat2 Small, Square;
    vec4 P, Q, Vector;
    fill((float *)A, 16);
    fill((float *)B, 16);
    fill((float *)Small, 4);
    fill(P, 4);
    fill(Q, 4);

    glm_mat4_mul(A, B, Matrix);
    glm_mat4_transpose(Matrix);
    print((float *)Matrix, 16);
    glm_mat4_inv(A, Matrix);
    print((float *)Matrix, 16);
    glm_inv_tr(B);
    glm_rotate(B, P[3], Q);
    print((float *)B, 16);
    glm_mat2_mul(Small, Small, Square);
    print((float *)Square, 4);
    glm_mat4_mulv(A, P, Vector);
    glm_quat_mul(Vector, Q, Vector);
    glm_vec4_normalize(Vector);
    print(Vector, 4);
    glm_quat_mat4(Vector, Matrix);
    print((float *)Matrix, 16);
    glm_vec3_cross(P, Q, Vector);
    Vector[3] = glm_mat4_det(A) + glm_vec4_dot(P, Q);
    print(Vector, 4);
  }
}
