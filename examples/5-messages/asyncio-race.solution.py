async def withdraw(amount):
    global balance
    if balance >= amount:
        balance -= amount
        await pay_out(amount)
