# Time of check to time of use: the file
# can change between the two.

def mailer():
    if heap.mailbox == 'file':    # check
        sys_sched()
        if heap.mailbox == 'file':  # use
            sys_write('mail delivered')
        else:
            heap.passwd = 'overwritten'
    else:
        sys_write('refused: a link')

def attacker():
    heap.mailbox = 'link'

def main():
    heap.mailbox = 'file'
    heap.passwd = 'intact'
    sys_spawn(mailer)
    sys_spawn(attacker)

@invariant
def passwd_is_safe():
    return heap.passwd == 'intact'
