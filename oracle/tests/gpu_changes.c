/* A block that changed unnoticed would leave a frame with the hash of the one before. */
#include "oracle/tests/gpu_support.h"

#define BLOCK(half, band) ((uint64_t)1 << (2 * (band) + (half)))

static void copy_blocks(uint16_t *mirror, const fg_gpu *gpu, uint64_t blocks)
{
    for (int y = 0; y < FG_VRAM_HEIGHT; y++)
        for (int x = 0; x < FG_VRAM_WIDTH; x += FG_BLOCK_WIDTH)
            if (blocks & BLOCK(x / FG_BLOCK_WIDTH, y / FG_BLOCK_HEIGHT))
                memcpy(&mirror[y * FG_VRAM_WIDTH + x], &PIXEL(gpu, x, y), FG_BLOCK_WIDTH * sizeof *mirror);
}

TEST(the_changed_blocks_hold_every_change)
{
    static uint16_t mirror[FG_VRAM_PIXELS];
    fg_gpu *gpu = noisy_gpu(14);
    uint64_t seed = 14;
    for (int i = 0; i < 1500; i++) {
        Burst burst;
        random_burst(&seed, &burst);
        fg_gpu_set_version(gpu, i % 3 ? FG_GPU_NEW : FG_GPU_OLD);
        fg_gpu_set_mistake(gpu, i % 4 ? FG_MISTAKE_NONE : i / 4 % FG_MISTAKE_COUNT);
        size_t cut = test_random(&seed) % burst.count;
        feed_gpu(gpu, burst.port, burst.words, cut);
        copy_blocks(mirror, gpu, fg_gpu_take_changes(gpu));
        feed_gpu(gpu, burst.port, burst.words + cut, burst.count - cut);
        copy_blocks(mirror, gpu, fg_gpu_take_changes(gpu));
        REQUIRE(memcmp(mirror, fg_gpu_vram(gpu), sizeof mirror) == 0, "burst %d", i);
    }
    fg_gpu_destroy(gpu);
}

#define ASSERT_CHANGES(gpu, blocks) ck_assert_uint_eq(fg_gpu_take_changes(gpu), blocks)

TEST(a_draw_changes_the_blocks_of_the_drawing_area)
{
    fg_gpu *gpu = fg_gpu_create();
    ASSERT_CHANGES(gpu, UINT64_MAX);
    GP0(gpu, 0xe3000000 | 16 << 10 | 512, 0xe4000000 | 47 << 10 | 1023);
    ASSERT_CHANGES(gpu, 0);
    GP0(gpu, 0x20ffffff, XY(520, 20), XY(524, 20), XY(520, 24));
    ASSERT_CHANGES(gpu, BLOCK(1, 1) | BLOCK(1, 2));
    GP0(gpu, 0xe3000000 | 511 << 10 | 511, 0xe4000000 | 512 << 10 | 512, 0x68ffffff, XY(512, 512));
    ASSERT_CHANGES(gpu, BLOCK(0, 31) | BLOCK(1, 31) | BLOCK(0, 0) | BLOCK(1, 0));
    fg_gpu_destroy(gpu);
}

TEST(a_transfer_changes_the_blocks_of_its_rectangle)
{
    fg_gpu *gpu = fg_gpu_create(), *other = fg_gpu_create();
    fg_gpu_take_changes(gpu);
    GP0(gpu, 0x02ffffff, XY(496, 32), XY(16, 16));
    ASSERT_CHANGES(gpu, BLOCK(0, 2));
    GP0(gpu, 0x80000000, XY(0, 0), XY(1023, 15), XY(2, 2));
    ASSERT_CHANGES(gpu, BLOCK(0, 0) | BLOCK(1, 0) | BLOCK(0, 1) | BLOCK(1, 1));
    GP0(gpu, 0xa0000000, XY(600, 500), XY(4, 1), 0);
    ASSERT_CHANGES(gpu, BLOCK(1, 31));
    GP0(gpu, 0);
    ASSERT_CHANGES(gpu, BLOCK(1, 31));
    fg_gpu_set_version(gpu, FG_GPU_OLD);
    GP0(gpu, 0x02ffffff, XY(511, 32), XY(16, 1));
    ASSERT_PIXEL(gpu, 512, 32, 0x7fff);
    ASSERT_CHANGES(gpu, BLOCK(0, 2) | BLOCK(1, 2));
    fg_gpu_load_vram(gpu, fg_gpu_vram(other), 0);
    ASSERT_CHANGES(gpu, UINT64_MAX);
    fg_gpu_copy(gpu, other);
    ASSERT_CHANGES(gpu, UINT64_MAX);
    fg_gpu_destroy(gpu);
    fg_gpu_destroy(other);
}
