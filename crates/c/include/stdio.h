#include <stddef.h>
#define EOF (-1)
#define BUFSIZ 8192
#define FILENAME_MAX 4096
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
typedef struct __tessera_stream FILE;
typedef long ssize_t;
extern FILE *stdin, *stdout, *stderr;
int printf(const char *, ...), fprintf(FILE *, const char *, ...), dprintf(int, const char *, ...);
int sprintf(char *, const char *, ...), snprintf(char *, size_t, const char *, ...), asprintf(char **, const char *, ...);
int vprintf(const char *, __builtin_va_list), vfprintf(FILE *, const char *, __builtin_va_list);
int vsprintf(char *, const char *, __builtin_va_list), vsnprintf(char *, size_t, const char *, __builtin_va_list);
int scanf(const char *, ...), fscanf(FILE *, const char *, ...), sscanf(const char *, const char *, ...);
int puts(const char *), fputs(const char *, FILE *), putchar(int), putc(int, FILE *), fputc(int, FILE *);
int getchar(void), getc(FILE *), fgetc(FILE *), ungetc(int, FILE *);
char *fgets(char *, int, FILE *), *gets(char *);
ssize_t getline(char **, size_t *, FILE *);
size_t fread(void *, size_t, size_t, FILE *), fwrite(const void *, size_t, size_t, FILE *);
FILE *fopen(const char *, const char *), *fdopen(int, const char *), *freopen(const char *, const char *, FILE *);
FILE *popen(const char *, const char *), *tmpfile(void);
int fclose(FILE *), fflush(FILE *), feof(FILE *), ferror(FILE *), fileno(FILE *), fseek(FILE *, long, int);
long ftell(FILE *);
void rewind(FILE *), clearerr(FILE *), perror(const char *), setbuf(FILE *, char *), setlinebuf(FILE *);
int setvbuf(FILE *, char *, int, size_t), remove(const char *), rename(const char *, const char *);
