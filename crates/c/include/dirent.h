#include <sys/types.h>
#define DT_UNKNOWN 0
#define DT_DIR 4
#define DT_REG 8
#define DT_LNK 10
struct dirent { ino_t d_ino; unsigned char d_type; char d_name[256]; };
typedef struct __tessera_directory { char *__path, *__names; size_t __at; struct dirent __entry; } DIR;
DIR *opendir(const char *);
struct dirent *readdir(DIR *);
int closedir(DIR *);
