judge_sent = []

async def pay_out(amount):
    await asyncio.sleep(0.1)
    paid.append(amount)
    judge_sent.append(amount)

async def main():
    amounts = [30, 45, 70]
    await asyncio.gather(*[withdraw(amount) for amount in amounts])
    assert judge_sent == paid
    assert balance >= 0 and balance + sum(paid) == 100
    assert all(amount in paid or amount > balance for amount in amounts)
