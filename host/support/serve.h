// Keeps a tool alive between runs, since loading LLVM takes longer than most of its jobs. The tool
// forks for each request. This file uses only the C library, as it is also preloaded into Clang.
//
// A request is one message on the socket, with these descriptors: a socket that gets the job's wait
// status, or only closes if the job crashes; the working folder; a file of arguments that each end
// with a NUL; and then what are to be the job's descriptors from 0 on.
#ifndef DEMICL_SERVE_H
#define DEMICL_SERVE_H

// In the environment of a tool that is to serve.
#define SERVING "DEMICL_SERVING"
enum { SERVER_SOCKET = 3 };
enum { STATUS_SOCKET, WORKING_FOLDER, ARGUMENT_FILE, FIRST_STREAM, MOST_DESCRIPTORS = 16 };

// Returns at once unless SERVING is set. Otherwise it returns in a new process for each job, with
// that job's arguments, and exits when the socket closes.
void serve_if_asked(int *argc, char ***argv);
// Exits at once, having told the client if there is one. A process takes milliseconds to go.
_Noreturn void end_job(int status);

#endif
