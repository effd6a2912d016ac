// Time and sleeping. All times are in seconds.
#ifndef BASE_OS_CLOCK_H
#define BASE_OS_CLOCK_H

// The time since an arbitrary moment. It never goes backward, and all threads agree on it.
double os_now(void);

// The processor time that this thread has used. Windows and browsers do not measure that finely
// enough to time a frame, so there it is os_now().
double os_thread_time(void);

// Returns at once if `seconds` is not positive. An interrupt may end the sleep early.
void os_sleep(double seconds);

#endif
