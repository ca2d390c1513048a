void pipeline(char **left, char **right) {
    int ends[2];
    pipe(ends);
    if (fork() == 0) {
        dup2(ends[1], 1);
        close(ends[0]);
        close(ends[1]);
        execvp(left[0], left);
    }
    if (fork() == 0) {
        dup2(ends[0], 0);
        close(ends[0]);
        close(ends[1]);
        execvp(right[0], right);
    }
    close(ends[0]);
    close(ends[1]);
    wait(NULL);
    wait(NULL);
}
