#include "harness/base/input.h"

#include <archive.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "harness/base/limits.h"
#include "harness/base/read_ahead.h"

enum { BLOCK_BYTES = 64 << 10, WORTH_A_THREAD_BYTES = 1 << 20 };

struct Input {
    char *name;
    InputReader reader;
    void *source;
    struct archive *archive; /* while there is a ReadAhead, these three are its thread's */
    Bytes block;             /* what is left of the archive's latest */
    uint64_t unpacked;
    ReadAhead *ahead;
    int file;
    bool is_regular_file, wants_thread;
    uint8_t *buffer;
    size_t capacity;
    uint8_t *data; /* the buffer, or what the ReadAhead has lent */
    size_t start, end;
    uint64_t offset, line;
    bool ended;
};

Input *input_from_reader(const char *name, InputReader reader, void *source)
{
    Input *input = g_new(Input, 1);
    *input = (Input){.name = g_strdup(name), .reader = reader, .source = source, .file = -1, .capacity = BLOCK_BYTES};
    input->data = input->buffer = g_malloc(input->capacity + 1);
    return input;
}

static bool fail_archive(const Input *input, GError **error)
{
    const char *cause = archive_error_string(input->archive);
    return fail(error,
                "%s: after byte %" PRIu64 ": the compressed data is damaged or cut off (%s); copy the file again",
                input->name, input->unpacked, cause ? cause : "unexpected end");
}

/* archive_read_data() drops what it has copied on an error, so the last good frame would depend on `size`. */
static ssize_t read_archive(void *source, uint8_t *buffer, size_t size, GError **error)
{
    Input *input = source;
    Bytes *block = &input->block;
    while (block->size == 0) {
        const void *data;
        la_int64_t offset;
        int outcome = archive_read_data_block(input->archive, &data, &block->size, &offset);
        if (outcome != ARCHIVE_OK) {
            block->size = 0;
            return outcome == ARCHIVE_EOF || fail_archive(input, error) ? 0 : -1;
        }
        block->data = data;
    }
    size_t count = MIN(size, block->size);
    memcpy(buffer, block->data, count);
    *block = (Bytes){block->data + count, block->size - count};
    input->unpacked += count;
    return (ssize_t)count;
}

static bool open_archive(Input *input, GError **error)
{
    struct stat status;
    input->file = open(input->name, O_RDONLY | O_CLOEXEC);
    if (input->file < 0 || fstat(input->file, &status) != 0)
        return fail_system(error, input->name, "open");
    if (S_ISDIR(status.st_mode))
        return fail(error, "%s: is a folder, where a file is needed", input->name);
    input->is_regular_file = S_ISREG(status.st_mode);

    input->archive = archive_read_new();
    archive_read_support_filter_zstd(input->archive);
    archive_read_support_filter_xz(input->archive);
    archive_read_support_format_raw(input->archive);
    archive_read_support_format_empty(input->archive);
    if (archive_read_open_fd(input->archive, input->file, BLOCK_BYTES) != ARCHIVE_OK)
        return fail_archive(input, error);
    struct archive_entry *entry;
    int outcome = archive_read_next_header(input->archive, &entry);
    input->ended = outcome == ARCHIVE_EOF;
    return outcome == ARCHIVE_OK || input->ended || fail_archive(input, error);
}

Input *input_open(const char *path, GError **error)
{
    g_autoptr(Input) input = input_from_reader(path, read_archive, NULL);
    input->source = input;
    return open_archive(input, error) ? g_steal_pointer(&input) : NULL;
}

void input_use_thread(Input *input)
{
    input->wants_thread = input->is_regular_file;
}

static void start_thread(Input *input)
{
    input->wants_thread = false;
    input->ahead = read_ahead_start(input->reader, input->source, input->end - input->start);
    if (input->ahead) {
        input->reader = read_ahead_read;
        input->source = input->ahead;
    }
}

void input_close(Input *input)
{
    g_clear_pointer(&input->ahead, read_ahead_stop);
    if (input->archive)
        archive_read_free(input->archive);
    if (input->file >= 0)
        close(input->file);
    g_free(input->buffer);
    g_free(input->name);
    g_free(input);
}

const char *input_name(const Input *input)
{
    return input->name;
}

uint64_t input_offset(const Input *input)
{
    return input->offset;
}

uint64_t input_line_number(const Input *input)
{
    return input->line;
}

static Bytes bytes_ahead(const Input *input)
{
    return (Bytes){input->data + input->start, input->end - input->start};
}

static void set_data(Input *input, uint8_t *data, size_t size)
{
    input->data = data;
    input->start = 0;
    input->end = size;
}

/* The buffer grows only as data arrives, so a header that lies about a size costs nothing. */
void input_align(Input *input)
{
    size_t size = input->end - input->start;
    if (size >= input->capacity) {
        bool is_lent = input->data != input->buffer;
        input->capacity = 2 * size;
        input->buffer = g_realloc(input->buffer, input->capacity + 1);
        input->data = is_lent ? input->data : input->buffer;
    }
    if (input->data + input->start != input->buffer)
        memmove(input->buffer, input->data + input->start, size);
    set_data(input, input->buffer, size);
}

static bool borrow_more(Input *input)
{
    size_t size;
    uint8_t *lent = input->ahead ? read_ahead_lend(input->ahead, bytes_ahead(input), &size) : NULL;
    if (lent)
        set_data(input, lent, size);
    return lent;
}

static bool read_more(Input *input, size_t wanted, GError **error)
{
    if (input->wants_thread && input->offset >= WORTH_A_THREAD_BYTES)
        start_thread(input);
    if (borrow_more(input))
        return true;
    input_align(input);
    size_t size = MIN(input->capacity - input->end, MAX(wanted - input->end, BLOCK_BYTES));
    ssize_t count = input->reader(input->source, input->buffer + input->end, size, error);
    if (count < 0)
        return false;
    input->end += (size_t)count;
    input->ended = count == 0;
    return true;
}

bool input_peek(Input *input, size_t wanted, Bytes *ahead, GError **error)
{
    while (input->end - input->start < wanted && !input->ended)
        if (!read_more(input, wanted, error))
            return false;
    *ahead = bytes_ahead(input);
    return true;
}

void input_skip(Input *input, size_t size)
{
    input->start += size;
    input->offset += size;
}

void input_skip_line(Input *input, size_t size)
{
    input_skip(input, size);
    input->line++;
}

/* Reads until a whole line lies ahead, and gives its length. */
static bool find_line_end(Input *input, size_t *length, GError **error)
{
    for (size_t searched = 0;;) {
        Bytes ahead;
        if (!input_peek(input, searched + 1, &ahead, error))
            return false;
        const uint8_t *end = memchr(ahead.data + searched, '\n', ahead.size - searched);
        *length = end ? (size_t)(end - ahead.data) : ahead.size;
        if (*length > LIMIT_LINE_BYTES)
            return fail_line(input, error, "the line is longer than the limit of %d MiB", LIMIT_LINE_BYTES >> 20);
        if (end || input->ended)
            return true;
        searched = ahead.size;
    }
}

Step input_line(Input *input, char **line, GError **error)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    size_t length;
    input->line++;
    if (!find_line_end(input, &length, error))
        return STEP_ERROR;
    if (input->start == input->end) {
        input->line--;
        return STEP_END;
    }
    char *text = (char *)input->data + input->start;
    input_skip(input, MIN(length + 1, input->end - input->start));
    while (length > 0 && text[length - 1] == '\r')
        length--;
    text[length] = '\0';
    size_t plain = strcspn(text, "\r");
    if (plain < length)
        return step_if(fail_line(input, error, "%s",
                                 text[plain] ? "lines end in a bare CR; save the file with LF or CRLF line ends"
                                             : "the line holds a zero byte; save the file as UTF-8 text, not UTF-16"));
    *line = text[0] == byte_order_mark[0] && g_str_has_prefix(text, byte_order_mark) ? text + strlen(byte_order_mark)
                                                                                     : text;
    return STEP_OK;
}

Step input_words(Input *input, char **words, uint32_t most, uint32_t *count, GError **error)
{
    char *line;
    Step step;
    while ((step = input_line(input, &line, error)) == STEP_OK && (*count = split_words(line, words, most)) == 0)
        continue;
    return step;
}

void input_blame_line(const Input *input, GError **error)
{
    g_prefix_error(error, "%s:%" PRIu64 ": ", input->name, input->line);
}
